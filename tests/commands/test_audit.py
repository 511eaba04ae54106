import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from local_cluster.cluster import WELLPOSED
from support.programs import environment
from wellposed.client import Client
from wellposed_cli.exits import BadInput
from wellposed_cli.formats import bank_file
from wellposed_cli.rows import audit_report, bank_audit

PLAIN = 'id,statement,key\n007,解方程：x+1=x,无解\nb,"x+y=3; x-y=1","(2, 1)"\n'
OBJECTS = [
    {"id": "007", "statement": "解方程：x+1=x", "key": "无解"},
    {"ID": "b", "Statement": ["x+y=3", "x-y=1"], "Key": "(2, 1)", "level": 2},
]
SAVED = {
    "bom": PLAIN.encode("utf-8-sig"),
    "gbk": PLAIN.replace("\n", "\r\n").encode("gbk"),
    "utf-16 with tabs": re.sub(",(?! )", "\t", PLAIN).encode("utf-16"),
    "semicolons": re.sub(",(?! )", ";", PLAIN).encode(),
    "sep line": f"sep=|\n{re.sub(',(?! )', '|', PLAIN)}".encode(),
    "old mac": PLAIN.replace("\n", "\r").encode(),
    "title": f"Problem,,\nTerm 1; class 9B\n\n{PLAIN}".encode(),
    "headings": PLAIN.replace("id,statement,key", " ID , Statement,Answer Key").encode(),
    "marked headings": PLAIN.replace("statement,key", "Statement*,Answer (x):,Problem #").encode(),
    "from a chat": f"```csv\n{PLAIN}```\n".encode(),
    "blank rows": PLAIN.replace("\n", "\n,,\n\n").encode(),
    "extra columns": PLAIN.replace("\n", ",note,\n").encode(),
    "spaces about quotes": PLAIN.replace('","', '" , "').encode(),
    "json lines": "\n\n".join(map(json.dumps, OBJECTS)).encode(),
    "json array": json.dumps(OBJECTS, indent=2, ensure_ascii=False).encode("utf-8-sig"),
}


def read(tmp_path, content):
    path = tmp_path / "bank"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return bank_file.read(path)


@pytest.fixture
def audit(tmp_path, private_address):
    """The JSON rows for a file's content, without the cost of starting the command."""

    def rows(content, decimal_comma=None):
        with Client(private_address) as client:
            audited = bank_audit.run(client, read(tmp_path, content), decimal_comma)
        return [json.loads(audit_report.as_json(*pair)) for pair in audited]

    return rows


@pytest.mark.parametrize("way", SAVED)
def test_a_bank_is_the_same_however_it_was_saved(tmp_path, way):
    rows = [(row.id, row.statement, row.key) for row in read(tmp_path, SAVED[way]).rows]
    assert rows == [("007", "解方程：x+1=x", "无解"), ("b", "x+y=3; x-y=1", "(2, 1)")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "bank: the file has no problems"),
        ("\nname,value\na,1\n", "bank:2: no header names a column 'statement'"),
        ("statement,key,Key\nx=1,1,2\n", "bank:1: there is more than one column named key"),
        ('statement,key\nx=1,1\n"x=2,2\nx=3,3\n', "bank:3: a quoted cell does not end"),
        ('statement,"key\n"x\nx=1,1\n', "bank:1: a quoted cell does not end"),
        ('{"statement": "\\sqrt x=1"}\n7\n', "bank:1: .* backslash"),
        ('{"text": "x=1"}\n', "bank:1: there is no field named statement"),
        (b"PK\x03\x04\x14\x00", "save the sheet as CSV"),
    ],
)
def test_a_bad_file_is_refused_by_line(tmp_path, content, message):
    with pytest.raises(BadInput, match=message):
        read(tmp_path, content)


def test_a_key_cut_by_an_unquoted_comma_is_not_judged_by_its_half(audit):
    cut, whole = audit('statement,key\nx^2=4,2,-2\nx^2=4,"2,-2"\n')
    assert cut["id"] == 1
    assert cut["error"].startswith("line 2: the row has more cells")
    assert (whole["id"], whole["key_ok"]) == (2, True)


@pytest.mark.parametrize(
    "bad",
    [
        '{"statement": "\\sqrt x = 1"}',
        '{"statement": "x = 1", "key": ',
        '{"statement": "x = 1" "key": "1"}',
        '{"statement": "x = 1", "key": "1", "Key": "2"}',
        '{"statement": "x = 1", "key": ' + "9" * 5000 + "}",
        '{"statement": ' + "[" * 5000 + "}",
    ],
    ids=lambda bad: bad[:50],
)
@pytest.mark.parametrize("layout", ["{}\n{}\n{}\n", "[{}, {},{}]", "[\n  {},\n  {},\n  {}\n]"])
def test_a_broken_json_row_costs_its_neighbours_nothing(audit, layout, bad):
    good = '{"statement": "x = 1", "key": 1}'
    before, broken, after = audit(layout.format(good, bad, good))
    assert (before["key_ok"], after["key_ok"], after["id"]) == (True, True, 3)
    assert set(broken) == {"id", "error"}


def test_a_broken_row_that_is_spread_over_lines_is_one_row(audit):
    spread = json.dumps({"statement": "x = 1", "key": ["1"]}, indent=2)
    _, broken, after = audit("\n".join([spread, spread.replace(",", ""), spread]))
    assert broken["error"].startswith("line 7: this row is not JSON")
    assert after["key_ok"]


def test_any_id_is_written_back_as_json(audit):
    ids = ["1e999", "[" * 500 + "]" * 500, "NaN", '"\\ud83d"']
    rows = audit("\n".join(f'{{"id": {given}, "statement": "x = 1"}}' for given in ids))
    assert [rows[n]["id"] for n in (0, 2, 3)] == ["1E+999", 3, "\ud83d"]
    assert all(row["answers"] == ["1"] for row in rows)


def test_json_numbers_keep_their_digits(audit):
    content = (
        '{"id": 0, "statement": "x = 0.10000000000000000001", "key": 0.10000000000000000001}\n'
        '{"id": 1.5, "statement": "x = 0", "key": 0}\n'
        '{"id": [2], "statement": "64x^2 = 81", "key": [1.125, -1125e-3]}\n'
        '{"id": 3, "statement": "8x = 9", "key": 1.125}\n'
    )
    for decimal_comma in (None, True):
        found = [(row["id"], row["key_ok"]) for row in audit(content, decimal_comma)]
        assert found == [(0, True), (1.5, True), ([2], True), (3, True)]


def test_decimal_commas_are_not_guessed(audit):
    content = "statement;key\n2x = 7;3,5\n(x - 3)(x - 5) = 0;3,5\n"
    assert [row["key_ok"] for row in audit(content)] == [None, None]
    assert [row["key_ok"] for row in audit(content, True)] == [True, False]
    assert [row["key_ok"] for row in audit(content, False)] == [False, True]
    assert [row["key_ok"] for row in audit(content + "2x = 1;0.5\n")] == [False, True, True]


def test_rows_keep_their_order_over_many_batches(audit):
    rows = audit("statement\n" + "".join(f"x = {n}\n" for n in range(1, 1202)))
    assert [(row["id"], row["answers"]) for row in rows] == [(n, [str(n)]) for n in range(1, 1202)]


def test_only_a_wrong_key_sets_the_status(run):
    rows = [
        {"id": "a", "statement": "log x = 1", "key": "10"},
        {"id": "b", "statement": "x = y; 2x = 2y", "key": "infinitely many"},
        {"id": "c", "statement": "x = 1", "key": "see notes"},
        {"id": "d", "statement": "x = \ud83d"},
        {"id": "e", "statement": "x = " + "1" * 5000},
    ]
    Path("bank.jsonl").write_text("\n".join(map(json.dumps, rows)))
    a, b, c, d, e = map(json.loads, run("audit", "bank.jsonl", "--json").stdout.splitlines())
    assert set(a) == set(d) == {"id", "error"}
    assert (b["verdict"], b["key_ok"], "answers" in b) == ("infinitely-many", True, False)
    assert (c["key_ok"], "'see'" in c["reason"]) == (None, True)
    assert "2,000 characters" in e["error"]


def test_an_unsure_decimal_mark_names_the_options(run):
    Path("bank.csv").write_text("statement;key\n2x = 7;3,5\n0,5x = 1;2\n")
    done = run("audit", "bank.csv")
    assert "--decimal-comma" in done.stderr
    assert done.stdout.endswith("2 rows: 0 keys right, 0 wrong, 1 not read, 1 not decided.\n")


def test_the_manuals_examples_print_what_it_shows(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "audit.md").read_text("utf-8")
    examples = re.findall(r"```sh\n(.*?)```\n\n```text\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == manual.count("```sh") > 0
    command = f'wellposed() {{ command {shlex.join(map(str, WELLPOSED))} "$@"; }}\n'
    for script, shown in examples:
        done = subprocess.run(
            ["sh", "-c", command + script],
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=environment(),
            check=True,
        )
        assert done.stdout == shown
