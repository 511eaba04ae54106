import json
import os
import pty
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.programs import environment, eventually
from support.schemas import CARELESS_RATIONAL, quadratics

# A test run in the background inherits a deaf ear for Ctrl-C.
IN_THE_FOREGROUND = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
import wellposed_cli.__main__
"""


def test_json_holds_the_counts_alone(run):
    Path("careless.kiln").write_text(CARELESS_RATIONAL)
    done = run("check", "--schema", "careless.kiln", "--json")
    report = json.loads(done.stdout)
    assert sum(report.pop("levels").values()) == 312
    assert report == {
        "candidates": 338,
        "rejected": 26,
        "duplicates": 0,
        "unique": 312,
        "rejects": {"extraneous-root": 26},
        "sampled": False,
    }
    assert done.stderr == ""


def test_an_empty_pool_exits_1_and_shows_an_example(run):
    Path("slip.kiln").write_text(quadratics(b="a * (r + s)"))
    out = run("check", "--schema", "slip.kiln", status=1).stdout
    assert "15 answer-mismatch" in out and "x^2 + 3x + 2 = 0" in out and "empty" in out


def test_samples_and_rejected_values_are_shown_again_for_a_pool_that_exists(run, private_address):
    Path("careless.kiln").write_text(CARELESS_RATIONAL + "# on a server")
    check = ("check", "--schema", "careless.kiln", "--server", private_address)
    first, again = run(*check, "--dump", "pool.jsonl").stdout, run(*check).stdout
    assert first == again
    assert "(x + 6)/(x + 6) = 2   declared: -6\n" in again
    assert "from r = -6, k = -6, q = 2, p = 6\n" in again
    dumped = Path("pool.jsonl").read_text().splitlines()
    pool = {item["statement"]: item for item in map(json.loads, dumped)}
    for level, part in enumerate(again.split(" at level ")[1:], 1):
        shown = re.findall(r"(\S.*)   answer: (.*)", part)
        assert len(shown) == 2
        for statement, answer in shown:
            assert (pool[statement]["level"], pool[statement]["answers"]) == (level, [answer])
            assert "; ".join(pool[statement]["reasons"]) in part
    assert level == 5


def test_a_cap_keeps_no_sample_out(run, private_address):
    Path("capped.kiln").write_text(quadratics(1, 2) + 'tags { "all": cap 0 when r > 0 }')
    out = run("check", "--schema", "capped.kiln", "--server", private_address).stdout
    assert "x^2 - 3x + 2 = 0   answer: 1 or 2" in out


def test_a_generator_alone_gives_the_report_without_samples(run, private_address):
    env = {"WELLPOSED_GENERATOR_ADDRESS": private_address}
    out = run("check", "--schema", "quadratic", env=env).stdout
    assert "60 at level 1" in out and "answer:" not in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "gb18030"])
def test_a_schema_as_windows_saves_it_dumps_the_same_pool(run, encoding):
    text = quadratics(name="n").replace("Solve ", "请解下面的方程：")
    Path("saved.kiln").write_bytes(text.replace("\n", "  \r\n\r\n").encode(encoding))
    run("check", "--schema", "saved.kiln", "--dump", "pool.jsonl")
    items = [json.loads(line) for line in Path("pool.jsonl").read_text("utf-8").splitlines()]
    assert len(items) == 15
    assert items[0]["prompt"] == "请解下面的方程：{statement}"
    assert (items[0]["statement"], items[0]["fingerprint"]) == ("x^2 - 3x + 2 = 0", "1,-3,2")


@pytest.mark.parametrize(
    ("name", "saying"),
    [
        ("bad.kiln", "bad.kiln:10:10: "),
        ("absent.kiln", "absent.kiln: No such file"),
        ("quadratics", "did you mean 'quadratic'?"),
        ("picture.kiln", "picture.kiln"),
    ],
)
def test_bad_input_exits_2_and_names_the_file(run, name, saying):
    Path("bad.kiln").write_text(quadratics(b="a * typo"))
    Path("picture.kiln").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    done = run("check", "--schema", name, "--json", status=2)
    assert saying in done.stderr and done.stdout == ""


def test_nothing_is_left_behind_without_data(run, tmp_path):
    scratch = tmp_path / ("long" * 30)
    scratch.mkdir()
    run("check", "--schema", "quadratic", env={"TMPDIR": scratch, "HOME": scratch})
    assert list(tmp_path.rglob("*")) == [scratch]


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_tidies_up(tmp_path_factory):
    folder = tmp_path_factory.mktemp("t")
    (folder / "big.kiln").write_text(quadratics(-500, 500, name="big"))
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-c", IN_THE_FOREGROUND, "check", "--schema", "big.kiln", "--limit", "0"],
        cwd=folder,
        stderr=terminal,
        env=environment(TMPDIR=folder, TERM="xterm"),
    )
    os.close(terminal)
    shown = bytearray()
    eventually(lambda: shown.extend(os.read(screen, 9999)) or b"/500500" in shown)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    os.close(screen)
    assert b"Certifying big" in shown
    assert [path.name for path in folder.iterdir()] == ["big.kiln"]
