"""check-paper.js, run from a copy that has neither npm packages nor protos."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from local_cluster.process import find
from support import javascript

GOLDEN = Path(__file__).parents[1] / "golden"
PAPER = (GOLDEN / "quadratic/paper.json").read_text("utf-8")


@pytest.fixture
def check(tmp_path):
    copy = tmp_path / "checker"
    shutil.copytree(javascript.FOLDER, copy, ignore=shutil.ignore_patterns("node_modules"))

    def run(content, status):
        path = tmp_path / "paper.json"
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        command = [find("node"), copy / "check-paper.js", path]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


def changed(*changes):
    """The golden paper, with one change to each of its first items."""
    paper = json.loads(PAPER)
    for item, change in zip(paper["items"], changes, strict=False):
        item.update(change)
    return json.dumps(paper)


@pytest.mark.parametrize("name", sorted(folder.name for folder in GOLDEN.iterdir()))
def test_golden_papers_hold(check, name):
    content = (GOLDEN / name / "paper.json").read_bytes()
    assert check(content, 0).stdout == f"All {len(json.loads(content)['items'])} items hold.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_it_reads_what_editors_save(check, encoding, bom):
    text = bom + (GOLDEN / "mixed-zh/paper.json").read_text("utf-8")
    assert "items hold" in check(text.encode(encoding), 0).stdout


def test_each_changed_item_fails_as_it_does_in_verify(check, run):
    content = changed(
        {"statement": "x^2 - 1 = 0"},
        {"statement": "x^2 ="},
        {"answers": ["100"]},
        {"fingerprint": "1,0,-10000"},
        {"certificate": {"normal_form": "x = 0"}},
        {"robust": not json.loads(PAPER)["items"][5]["robust"]},
        {"fingerprint": ""},
    )
    failures = [line.split(": ")[:2] for line in check(content, 1).stdout.splitlines()]
    assert failures == [
        ["item 1", "answer-mismatch"],
        ["item 2", "malformed"],
        ["item 3", "answer-mismatch"],
        ["item 4", "fingerprint-mismatch"],
        ["item 5", "certificate-mismatch"],
        ["item 6", "robustness-mismatch"],
    ]
    ours = run("verify", "--file", "paper.json", status=1).stdout
    assert [line.split(": ")[:2] for line in ours.splitlines()] == failures


def test_an_item_of_another_family_is_never_passed(check):
    [line] = check(changed({"family": "polynomial"}), 1).stdout.splitlines()
    assert line.startswith("item 1: not-checked: ")


BAD_FILES = {
    "no such file": None,
    "not JSON": "{",
    "not text": b"{\x80}",
    '"format"': "null",
    "1 to 1,000": '{"format": "wellposed.paper/1", "items": []}',
    'item 1 has no "answers"': PAPER.replace('"answers"', '"key"', 1),
    '"answers" stands twice': PAPER.replace('"answers"', '"answers": ["0"], "answers"', 1),
    'item 2: "answers" must be a list of texts': changed({}, {"answers": [-3, -2]}),
    '"family" must be a family': changed({"family": "cubic"}),
    '"discriminant" must be text': changed({"certificate": {"discriminant": 25}}),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_the_cause(check, cause):
    [line] = check(BAD_FILES[cause], 2).stderr.splitlines()
    assert "paper.json" in line
    assert cause in line
