import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.schemas import quadratics

GEN = ("gen", "--schema", "quadratic")
LEDGER = ("--exclude", "class.txt", "--record", "class.txt")


def paper(folder):
    return json.loads(Path(folder, "paper.json").read_text("utf-8"))


def prints(folder):
    return [item["fingerprint"] for item in paper(folder)["items"]]


def test_the_seed_that_is_printed_makes_the_same_paper(run):
    seed = re.search(r"seed (\d+)", run(*GEN, "--count", 6, "--out", "a").stdout)[1]
    run(*GEN, "--count", 6, "--seed", seed, "--out", "deep/b")
    assert paper("a") == paper("deep/b")


def test_a_refusal_writes_nothing_and_says_what_is_short(run):
    done = run(*GEN, "--levels", "1:2,5:150", "--out", "out", *LEDGER, status=1)
    assert re.search(r"[Ll]evel 5 needs 150", done.stderr)
    assert not Path("out").exists() and not Path("class.txt").exists()


def test_another_paper_is_overwritten_only_with_force(run):
    run(*GEN, "--count", 4, "--seed", 1, "--out", "quadratic")
    run(*GEN, "--count", 4, "--seed", 1, "--out", "quadratic")
    again = (*GEN, "--count", 4, "--seed", 2, "--out", "quadratic", *LEDGER)
    assert "--force" in run(*again, status=2).stderr
    assert paper("quadratic")["seed"] == 1 and not Path("class.txt").exists()
    run(*again, "--force")
    assert Path("class.txt").read_text().split() == prints("quadratic")
    assert len(list(Path("quadratic").iterdir())) == 4


def test_commands_at_once_on_one_ledger_file_never_share_an_item(run):
    def gen(number):
        run(*GEN, "--count", 8, "--seed", 1, "--out", number, *LEDGER)
        return prints(str(number))

    with ThreadPoolExecutor(4) as threads:
        drawn = [fingerprint for found in threads.map(gen, range(4)) for fingerprint in found]
    assert len(set(drawn)) == 32
    assert sorted(Path("class.txt").read_text().split()) == sorted(drawn)


def test_an_edited_ledger_excludes_what_it_can_and_keeps_every_line(run):
    Path("three.kiln").write_text(quadratics(2, 4))
    before = "# 三班\r\n 1, −5, 6 \r\n\r\nask Wei\r\n1，-6，8  # week 2".encode("utf-16")
    Path("class.txt").write_bytes(before)
    done = run("gen", "--schema", "three.kiln", "--count", 1, "--out", "out", *LEDGER)
    assert "class.txt:4: 'ask Wei' is not a fingerprint" in done.stderr
    assert Path("class.txt").read_bytes() == before + "\r\n1,-7,12\r\n".encode("utf-16-le")


def test_a_preview_is_not_recorded(run):
    run(*GEN, "--count", 3, "--out", "out", "--preview", *LEDGER)
    assert [path.name for path in Path().iterdir()] == ["out"]


def test_a_stored_ledger_lasts_between_commands(run):
    Path("six.kiln").write_text(quadratics(2, 5))
    stored = ("gen", "--schema", "six.kiln", "--count", 4, "--data", "store", "--ledger", "7B")
    run(*stored, "--out", "a")
    assert "ledger" in run(*stored, "--out", "b", status=1).stderr
    run(*stored, "--out", "b", "--max-age", 0)
    assert set(prints("a")) & set(prints("b"))


def test_a_paper_that_cannot_be_written_uses_up_nothing_in_a_stored_ledger(run):
    Path("three.kiln").write_text(quadratics(2, 4))
    Path("blocked/answers.html").mkdir(parents=True)
    stored = ("gen", "--schema", "three.kiln", "--count", 3, "--data", "store", "--ledger", "7B")
    assert "answers.html" in run(*stored, "--out", "blocked", "--force", status=2).stderr
    run(*stored, "--out", "free")


def test_a_parallel_form_matches_its_original(run):
    mixed = ("--schema", "quadratic", "--schema", "rational")
    run("gen", *mixed, "--count", 8, "--seed", 4, "--cap", "unit-root：0", "--out", "a", *LEDGER)
    run("parallel", *mixed, "--file", "a/paper.json", "--seed", 4, "--out", "b", *LEDGER)
    slots = [[(i["level"], i["tags"], i["family"]) for i in paper(f)["items"]] for f in "ab"]
    assert slots[0] == slots[1]
    assert not any("unit-root" in tags for _, tags, _ in slots[0])
    assert len(set(Path("class.txt").read_text().split())) == 16


def test_a_parallel_form_of_a_kiln_paper_does_not_repeat_its_fraction(run):
    Path("one.kiln").write_text(
        'schema "one" family rational answer { r: 5 } param { k: 1  q: 2  p: 3 } ask "{poly}"'
    )
    run("gen", "--schema", "one.kiln", "--count", 1, "--out", "a")
    item = paper("a")["items"][0] | {"payload": ["3", "1", "-1", "1", "2"], "fingerprint": "r:"}
    Path("old.json").write_text(json.dumps({"format": "kiln.paper/1", "items": [item]}))
    done = run("parallel", "--schema", "one.kiln", "--file", "old.json", "--out", "b", status=1)
    assert "1" in done.stderr and not Path("b").exists()


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ("", "either --count N or --levels"),
        ("--count 3 --levels 1:2", "either --count N or --levels"),
        ("--count 1001", "1 to 1,000"),
        ("--levels 1-2", "cannot read '1-2'"),
        ("--levels 1:2,1:3", "1 is given twice"),
        ("--levels 0:2", "no level 0"),
        ("--count 3 --cap zero:1", "zero-root"),
        ("--count 3 --exclude typo.txt", "typo.txt: no such ledger"),
        ("--count 3 --ledger 7B", "needs --data"),
        ("--count 3 --record out/paper.json", "the paper's own files"),
        ("--count 3 --schema quadratic", "named twice"),
    ],
)
def test_bad_arguments_exit_2_with_the_cause(run, arguments, saying):
    assert saying in run(*GEN, "--out", "out", *arguments.split(), status=2).stderr
    assert not list(Path().iterdir())
