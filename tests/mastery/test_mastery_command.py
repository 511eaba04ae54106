import json
from pathlib import Path

import pytest

from wellposed_tutor.path.estimate.features import Log
from wellposed_tutor.path.estimate.fitting import fit
from wellposed_tutor.path.estimate.model import predict


def save(name, log):
    rows = zip(log.learners, log.skills, log.correct, strict=True)
    Path(name).write_text(
        "learner,skill,correct\n" + "".join(f"{a},{b},{c:d}\n" for a, b, c in rows)
    )


def test_fit_and_predict_for_new_learners_and_skills(run, simulate, private_address):
    known = simulate(30, seed=1)
    new = Log([900, 901, 900, 900], ["hard", "hard", "hard", "new"], [True, False, True, False])
    save("known.csv", known)
    save("new.csv", new)
    run("mastery", "fit", "known.csv", "--out", "models/p.json")
    run("mastery", "fit", "known.csv", "--out", "again.json", "--server", private_address)
    assert Path("models/p.json").read_bytes() == Path("again.json").read_bytes()
    done = run("mastery", "predict", "new.csv", "--params", "models/p.json")
    chances = [float(line) for line in done.stdout.splitlines()]
    assert chances == pytest.approx(predict(fit(known), new), abs=1e-6)
    assert "not fitted on 1 of the log's 2 skills, such as 'new'" in done.stderr


def test_a_model_in_use_is_kept_until_it_is_given_up(run):
    model = {"format": "wellposed.mastery/1", "decay": 0.5, "weights": {"base": 1}}
    Path("p.json").write_text(json.dumps(model))
    save("log.csv", Log([0], ["a"], [True]))
    assert "kept nowhere" in run("mastery", "use", "p.json", status=2).stderr
    assert "does not master" in run("mastery", "use", "p.json", "--data", "data").stderr
    assert run("mastery", "predict", "log.csv", "--data", "data").stdout == "0.731059\n"
    run("mastery", "use", "--built-in", "--data", "data")
    assert json.loads(run("mastery", "show", "--data", "data").stdout)["weights"]["base"] == -0.5


def test_refusals_name_the_file_and_write_nothing(run, private_address):
    def refusal(*arguments):
        done = run("mastery", *arguments, "--server", private_address, status=2)
        assert done.stdout == ""
        return done.stderr

    save("log.csv", Log([0], ["a"], [True]))
    assert "log.csv: a model needs both" in refusal("fit", "log.csv", "--out", "p.json")
    assert not Path("p.json").exists()
    assert "would overwrite the log" in refusal("fit", "log.csv", "--out", "log.csv")
    Path("p.json").write_text('{"format": "wellposed.mastery/1", "decay": 7, "weights": {}}')
    assert "p.json: decay must be" in refusal("predict", "log.csv", "--params", "p.json")
