"""The same request gives the same bytes, in every release. `make goldens` rewrites the files."""

import json
import shutil
from pathlib import Path

import pytest

from support.goldens import GOLDEN, REQUESTS


@pytest.mark.parametrize("name", REQUESTS)
def test_a_paper_has_its_golden_bytes(run, name, pytestconfig):
    run("gen", *REQUESTS[name].split(), "--out", "out", fresh=True)
    if pytestconfig.getoption("--update-goldens"):
        shutil.copytree("out", GOLDEN / name, dirs_exist_ok=True)
    made = {path.name: path.read_bytes() for path in Path("out").iterdir()}
    assert made == {path.name: path.read_bytes() for path in (GOLDEN / name).iterdir()}


def test_verify_passes_a_golden_paper_as_windows_saves_it(run):
    text = (GOLDEN / "mixed-zh" / "paper.json").read_text("utf-8")
    Path("paper.json").write_bytes(text.replace("\n", " \r\n\r\n").encode("utf-16"))
    assert run("verify", "--file", "paper.json").stdout == "All 6 items hold.\n"


def test_verify_gives_a_line_for_each_item_that_was_changed(run):
    document = json.loads((GOLDEN / "quadratic" / "paper.json").read_text())
    document["items"][1]["answers"].pop()
    document["items"][9]["fingerprint"] = "1,0,-1"
    Path("paper.json").write_text(json.dumps(document))
    lines = run("verify", "--file", "paper.json", status=1).stdout.splitlines()
    assert [line.split(": ")[:2] for line in lines] == [
        ["item 2", "answer-mismatch"],
        ["item 10", "fingerprint-mismatch"],
    ]
