"""Each limit of the readers and commands, from both sides, and what a row past one costs others."""

import json
import os
import time
from pathlib import Path

import jwt
import pytest
import typer

from support import tokens
from support.schemas import quadratics
from wellposed import papers
from wellposed.client import Client
from wellposed_cli.commands.conformance import conformance
from wellposed_cli.commands.token import token
from wellposed_cli.conformance import target
from wellposed_cli.exits import BadInput
from wellposed_cli.formats import (
    bank_file,
    batch_file,
    ledger_file,
    log_file,
    paper_file,
    parameter_file,
    roster_file,
)
from wellposed_cli.publishing import class_set
from wellposed_cli.publishing.destination import Destination
from wellposed_cli.rows import audit_report, bank_audit, screen_rows, working_rows

pytestmark = pytest.mark.capped

ITEM = {"family": "quadratic", "payload": [1, -5, 6], "answers": [2, 3]}
MODEL = '{"format": "wellposed.mastery/1", "decay": 0.5, "weights": {}}'


def kiln_paper(items):
    return json.dumps({"format": "kiln.paper/1", "items": [ITEM] * items})


SIZES = {
    "roster": (roster_file, roster_file.read, 5, "Name\nAda\n"),
    "parameters": (parameter_file, parameter_file.read, 20, MODEL),
    "paper": (paper_file, paper_file.read, 50, kiln_paper(1)),
    "ledger": (ledger_file, ledger_file.LedgerFile.read, 60, "1,-5,6\n"),
    "bank": (bank_file, bank_file.read, 100, "statement\nx = 1\n"),
    "batch": (batch_file, batch_file.read_rows, 100, '{"id": 1}\n'),
    "log": (log_file, log_file.read, 200, "learner,skill,correct\na,s,1\n"),
}


@pytest.fixture
def file(tmp_path):
    def holding(text):
        (tmp_path / "file").write_text(text)
        return tmp_path / "file"

    return holding


@pytest.fixture(scope="module")
def client(private_address):
    with Client(private_address) as connected:
        yield connected


@pytest.mark.parametrize(("module", "read", "megabytes", "text"), SIZES.values(), ids=SIZES)
def test_a_file_may_be_so_large_and_no_larger(file, monkeypatch, module, read, megabytes, text):
    path = file(text)
    os.truncate(path, megabytes * 10**6 + 1)
    with pytest.raises(BadInput, match=f"over {megabytes} MB"):
        read(path)
    # Reading the whole of each would take seconds, and the boundary is the same at any size.
    monkeypatch.setattr(module, "_MEGABYTES", 1)
    assert read(file(text.ljust(10**6)))
    with pytest.raises(BadInput, match="over 1 MB"):
        read(file(text.ljust(10**6 + 1)))


def test_a_ledger_never_grows_past_what_can_be_read(file, monkeypatch):
    monkeypatch.setattr(ledger_file, "_MEGABYTES", 1)
    book = ledger_file.LedgerFile.read(file("#" * (10**6 - 8) + "\n"))
    assert len(book.with_added(["1,-5,6"])) == 10**6
    with pytest.raises(BadInput, match="would be over 1 MB"):
        book.with_added(["1,-7,12"])


def test_a_paper_holds_a_thousand_items():
    assert len(papers.loads(kiln_paper(1000)).items) == 1000
    with pytest.raises(papers.PaperError, match="1 to 1,000 items, not 1,001"):
        papers.loads(kiln_paper(1001))


def test_a_paper_nested_to_any_depth_is_read_or_refused():
    item = {"statement": "", "unknowns": [], "answers": [], "family": "", "certificate": "?"}
    text = json.dumps({"format": "wellposed.paper/1", "items": [item]})

    def outcome(depth):
        try:
            return len(papers.loads(text.replace('"?"', "[" * depth + "]" * depth)).items)
        except papers.PaperError as error:
            return str(error)

    # Near Python's own limit, a value may be parsed and yet be too deep to show.
    depths = [*range(800, 1100), 100_000]
    assert set(map(outcome, depths)) == {1, "its brackets are nested too deeply"}


@pytest.mark.parametrize(
    ("flag", "most", "saying"),
    [
        ("--count={}", 1000, "1 to 1,000"),
        ("--levels=1:{}", 1000, "1,000"),
        ("--count=9 --seed={}", 2**64 - 1, f"to {2**64 - 1}"),
    ],
)
def test_gen_tries_a_request_at_its_limit(run, private_address, flag, most, saying):
    Path("three.kiln").write_text(quadratics(2, 4))
    gen = ("gen", "--schema=three.kiln", "--out=out", f"--server={private_address}")
    assert "no such paper" in run(*gen, *flag.format(most).split(), status=1).stderr
    refused = run(*gen, *flag.format(most + 1).split(), status=2, env={"COLUMNS": 200})
    assert saying in refused.stderr


def test_a_token_lasts_above_0_and_at_most_100000_hours(monkeypatch, capsys):
    monkeypatch.setenv("WELLPOSED_JWT_SECRET", tokens.SECRET)
    for hours, seconds in [(1 / 3600, 1), (100_000, 360_000_000)]:
        before = int(time.time())
        token("school", "author", hours=hours)
        claims = jwt.decode(capsys.readouterr().out.strip(), options={"verify_signature": False})
        assert before <= claims["exp"] - seconds <= time.time()
    for hours in (0, 100_000.001, float("nan")):
        with pytest.raises(BadInput, match="--hours must be above 0, and at most 100,000"):
            token("school", "author", hours=hours)


def test_conformance_waits_1_to_3600_seconds(monkeypatch):
    class Reached(Exception):
        pass

    def connect(_address, timeout, *_):
        raise Reached(timeout)

    monkeypatch.setattr(target, "Target", connect)
    (app := typer.Typer()).command()(conformance)

    def start(seconds):
        arguments = ["--target=unix:never-opened", f"--timeout={seconds}"]
        typer.main.get_command(app)(arguments, standalone_mode=False)

    for seconds in (1, 3600):
        with pytest.raises(Reached, match=f"^{seconds}$"):
            start(seconds)
    for seconds in (0, 3601):
        with pytest.raises(typer.BadParameter) as caught:
            start(seconds)
        assert "--timeout" in caught.value.format_message()


def test_a_class_has_two_hundred_pupils(file, tmp_path):
    to = Destination(tmp_path, False, [], None, [], None, False)
    names = ["Name", *(f"Pupil {number}" for number in range(201))]
    assert len(class_set.numbered(200)) == 200
    assert len(class_set.from_roster(file("\n".join(names[:-1])), to)) == 200
    with pytest.raises(BadInput, match="1 to 200 sheets"):
        class_set.numbered(201)
    with pytest.raises(BadInput, match="1 to 200 pupils"):
        class_set.from_roster(file("\n".join(names)), to)


def test_a_name_has_a_hundred_characters(file):
    assert roster_file.read(file("Name\n" + "n" * 100))[0].name == "n" * 100
    with pytest.raises(BadInput, match="up to 100 characters"):
        roster_file.read(file("Name\n" + "n" * 101))


def test_a_rosters_header_is_within_the_first_thirty_lines(file):
    table = "Name,ID\nAda,1\nBo,2\n"
    assert [pupil.name for pupil in roster_file.read(file("\n" * 29 + table))] == ["Ada", "Bo"]
    with pytest.raises(BadInput, match=":31: no heading says which column has the names"):
        roster_file.read(file("\n" * 30 + table))


@pytest.mark.parametrize("kind", ["bank", "log"])
def test_a_header_is_within_the_first_hundred_lines(file, kind):
    _, read, _, text = SIZES[kind]
    assert read(file("a title\n" * 99 + text))
    with pytest.raises(BadInput, match="first 100 lines"):
        read(file("a title\n" * 100 + text))


def padded(start, size, end):
    """Cut short anywhere, it still reads well, and means something else."""
    return start.ljust(size - len(end)) + end


def test_a_long_or_hard_row_of_a_bank_fails_alone(client, file):
    rows = [
        (padded("x = 1", 2000, "+ 1"), "2"),
        ("x = 2", padded("1", 2000, "+ 1")),
        (padded("x = 1", 2001, "+ 1"), "2"),
        (padded("x = 1", 200_000, "+ 1"), "2"),
        ("x = 9^9^9^9", "2"),
        ("(" * 900 + "x" + ")" * 900 + " = 2", "2"),
        ("x = 2", padded("1", 2001, "+ 1")),
        ("x = 2", padded("1", 200_000, "+ 1")),
        ("x = 2", "2"),
    ]
    bank = bank_file.read(file("\n".join(map(",".join, [("statement", "key"), *rows]))))
    found = [json.loads(audit_report.as_json(*pair)) for pair in bank_audit.run(client, bank, None)]
    oks = [row.get("key_ok", "error") for row in found]
    assert oks == [True, True, *["error"] * 4, None, None, True]
    assert all("2,000" in row["error"] for row in found[2:4])
    assert all("2,000" in row["reason"] for row in found[6:8])


def test_a_long_or_hard_row_of_working_fails_alone(client):
    workings = [
        ["x = 2"] * 100,
        ["x = 2", padded("x = 1", 2000, "+ 1")],
        ["x = 2"] * 101,
        ["x = 2"] + [""] * 200 + ["x = 3"],
        ["x = 2", padded("x = 1", 2001, "+ 1")],
        ["x = 2", padded("x = 1", 200_000, "+ 1")],
        ["x = 2", "x = 9^9^9^9"],
        ["x = 2", "x = \ud83d"],
        ["x = 2", "x = 3"],
    ]
    found = list(working_rows.check(client, [{"lines": lines} for lines in workings]))
    assert [row.get("first_error", "error") for row in found] == [None, None, *["error"] * 6, 1]
    assert all("100" in row["error"] for row in found[2:4])
    assert all("2,000" in row["error"] for row in found[4:6])


def test_a_long_or_hard_row_of_hints_fails_alone(client):
    hint = {"problem": "2x = 14", "answer": "7", "message": "What undoes doubling?"}
    changes = [
        {"message": padded("Go on.", 10_000, "Think.")},
        {"message": padded("Go on.", 10_001, "Think.")},
        {"message": padded("Go on.", 200_000, "It is 7.")},
        {"answer": padded("7", 200_000, "+ 1")},
        {"problem": "x = 9^9^9^9", "answer": None},
        {"message": "\ud83d"},
        {},
    ]
    found = list(screen_rows.screen(client, [hint | change for change in changes]))
    assert [row["leaks"] for row in found] == [False, *[True] * 5, False]
    assert all("10,000" in row["error"] for row in found[1:3])


def test_a_batch_of_bad_rows_gets_a_reply_for_each():
    found = list(batch_file.rows_in('{"statement": "\\sqrt x"}\nid,statement\n' * 10_000))
    assert [line for line, fault in found if isinstance(fault, str)] == list(range(1, 20_001))
