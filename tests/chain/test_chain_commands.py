import json

from support.models import commits
from support.sandbox import needs_bubblewrap


def test_solve_prints_the_models_result(run, model):
    model.script = commits("3/4", "fraction")
    done = run(
        "solve", "--with-model", "--json", "Half of 3/2?", env={"WELLPOSED_MODEL_URL": model.url}
    )
    result = json.loads(done.stdout)
    assert result.pop("task").startswith("solveTasks/")
    assert result == {
        "answer_type": "fraction",
        "final_answer": "3/4",
        "explanation": "Worked out.",
        "extracted": False,
    }


def test_solve_says_that_an_answer_is_extracted_and_not_certified(run, model, chain_host):
    model.script = "\x1b[2J It is -7."
    shown = run("solve", "--with-model", "3 - 10", "--server", chain_host[1]).stdout
    assert shown.startswith("Answer:   -7 (number)")
    assert "since it committed none. It is not certified" in shown
    assert "\x1b" not in shown


def test_solve_says_that_no_model_is_set(run, private_address):
    done = run("solve", "--with-model", "3 - 10", "--server", private_address, status=2)
    assert "no language model is set" in done.stderr


@needs_bubblewrap
def test_a_command_runs_code_and_keeps_a_tasks_files(run):
    task = ("--task", "mine", "--data", "kept")
    run("tool", "write_file", '{"path": "n", "content": "6"}', *task)
    done = run("tool", "run_code", json.dumps({"code": "print(7 * int(open('n').read()))"}), *task)
    assert json.loads(done.stdout) == {
        "ok": True,
        "result": {"stdout": "42\n", "stderr": "", "exit_code": 0},
    }
