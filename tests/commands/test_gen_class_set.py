import json
from pathlib import Path

TEN = """\
schema "ten"
family linear
answer { r: int in [1, 10] }
statement "x + 1 = {r + 1}"
ask "Solve {statement}"
"""
GEN = ("gen", "--schema", "ten.kiln")


def prints(folder):
    return {i["fingerprint"] for i in json.loads(Path(folder, "paper.json").read_text())["items"]}


def test_copies_are_recorded_kept_from_harm_and_replaced_whole(run):
    Path("ten.kiln").write_text(TEN)
    book = ("--exclude", "seen.txt", "--record", "seen.txt")
    made = run(*GEN, "--count", "2", "--copies", "4", "--out", "set", *book)
    assert "No problem is on two sheets" in made.stdout
    seen = set(Path("seen.txt").read_text().split())
    assert len(seen) == 8 and seen == set().union(*(prints(f"set/{n}") for n in "1234"))
    assert Path("set/worksheets.html").read_text().count("<section") == 4

    again = (*GEN, "--count", "2", "--copies", "2", "--out", "set", *book)
    kept = run(*again, status=2)
    assert "another class set already" in kept.stderr
    assert set(Path("seen.txt").read_text().split()) == seen

    Path("set/4/marks.txt").write_text("mine")
    assert "more than one sheet: 2 of 2" in run(*again, "--force").stdout
    assert {p.name for p in Path("set").iterdir()} == {*"124", "answers.html", "worksheets.html"}
    assert [p.name for p in Path("set/4").iterdir()] == ["marks.txt"]

    short = run(*again, "--force", status=1)
    assert "--pupil-ledgers" in short.stderr


def test_a_rosters_pupils_keep_their_own_ledgers_week_after_week(run):
    Path("ten.kiln").write_text(TEN)
    week = (*GEN, "--count", "5", "--roster", "7b.csv", "--data", "data", "--pupil-ledgers", "7b")
    Path("7b.csv").write_text("ID,Name\n1,Li Wei\n2,Li Wei\n")
    run(*week, "--out", "one")
    assert "Li Wei (2)" in Path("one/2/worksheet.html").read_text()
    Path("7b.csv").write_text("ID,Name\n3,Ada\n2,Li Wei\n1,Li Wei\n")
    # A set that cannot be written gives its problems back, or none would be left for the next.
    Path("blocked").mkdir()
    Path("blocked/2").touch()
    run(*week, "--out", "blocked", status=2)
    assert [path for path in Path("blocked").rglob("*") if path.is_file()] == [Path("blocked/2")]
    assert "nothing was on record for Ada" in run(*week, "--out", "two").stderr
    assert not prints("one/1") & prints("two/3") and not prints("one/2") & prints("two/2")
    third = run(*week, "--out", "three", status=1)
    assert 'left for "Li Wei (2)"' in third.stderr
    assert not Path("three").exists()

    Path("7b.csv").write_text("Li Wei\nLi Wei\n")
    namesakes = run(*week, "--out", "three", status=2)
    assert "7b.csv:2: 'Li Wei' is on line 1" in namesakes.stderr
