import os

import pytest

from support.goldens import GOLDEN
from wellposed_cli.exits import BadInput
from wellposed_cli.formats.ledger_file import LedgerFile

SHAPE = "s:" + "0a" * 16


@pytest.mark.parametrize(
    "line", ['"1,-5,6"', "1;-5;6", "1\t-5\t6", "１，－５，６", "1,-5,6,,", "\u00a01,–5,6\u3000"]
)
def test_a_fingerprint_is_read_as_editors_and_spreadsheets_leave_it(tmp_path, capsys, line):
    (tmp_path / "l").write_text(f"{line}\r{SHAPE.upper()}\n,,\n", "utf-8-sig")
    assert LedgerFile.read(tmp_path / "l").fingerprints == {"1,-5,6", SHAPE}
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "line", ["2,-10,12", "1,-5", "1,-5,6,7", "1,-5,6 1", "-1,5,-6", SHAPE[:-1]]
)
def test_a_line_that_could_never_match_gets_a_warning(tmp_path, capsys, line):
    (tmp_path / "l").write_text(f"\n{line}\n")
    assert LedgerFile.read(tmp_path / "l").fingerprints == set()
    assert f"l:2: {line!r} is not a fingerprint" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["paper.json", "answers.html"])
def test_a_papers_file_is_not_taken_for_a_ledger(name):
    with pytest.raises(BadInput, match="not a ledger"):
        LedgerFile.read(GOLDEN / "quadratic" / name)


def test_a_write_that_fails_leaves_the_ledger_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "l"
    path.write_text("1,-5,6\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space left") as caught:
        LedgerFile.read(path).record([SHAPE])
    assert caught.value.filename == str(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["1,-5,6\n"]


def test_recording_keeps_a_link_and_the_files_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("1,-5,6\n")
    real.chmod(0o660)
    link.symlink_to(real)
    LedgerFile.read(link).record(["1,-5,6", SHAPE])
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o660
    assert real.read_text() == f"1,-5,6\n{SHAPE}\n"
