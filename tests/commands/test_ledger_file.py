import random

import pytest

from support.goldens import GOLDEN
from wellposed_cli import files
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


def test_a_comment_that_a_spreadsheet_quoted_is_still_one(tmp_path, capsys):
    (tmp_path / "l").write_text('"# 9B, week 1",,\n1,-5,6\n\ufeff# joined on\n\x1a', "utf-8")
    assert LedgerFile.read(tmp_path / "l").fingerprints == {"1,-5,6"}
    assert capsys.readouterr().err == ""


def test_lines_added_in_another_encoding_are_refused(tmp_path):
    (tmp_path / "l").write_bytes(b"1,-5,6\n" + "1,-7,12\n".encode("utf-16-le"))
    with pytest.raises(BadInput, match=r"l:2: .* another encoding"):
        LedgerFile.read(tmp_path / "l")


def test_recording_only_adds_bytes_whatever_the_encoding(tmp_path):
    draw, path = random.Random(1), tmp_path / "l"
    unicode = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
    saved = [(mark, name) for name in unicode for mark in ("", "\ufeff")] + [("", "gbk")]
    for mark, encoding in saved * 10:
        lines = draw.choices(["1,-5,6", "# 三班", "2,-7,3 # é", SHAPE], k=draw.randrange(4))
        end = draw.choice(["\n", "\r", "\r\n"])
        before = (mark + end.join(lines) + draw.choice(["", end])).encode(encoding)
        path.write_bytes(before)
        book = LedgerFile.read(path)
        path.write_bytes(book.with_added([SHAPE, "1,0,-4"]))
        assert path.read_bytes().startswith(before)
        assert LedgerFile.read(path).fingerprints == book.fingerprints | {SHAPE, "1,0,-4"}


def test_recording_keeps_a_link_and_the_files_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("1,-5,6\n")
    real.chmod(0o660)
    link.symlink_to(real)
    with files.replacing(link) as file:
        file.write(LedgerFile.read(link).with_added(["1,-5,6", SHAPE]))
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o660
    assert real.read_text() == f"1,-5,6\n{SHAPE}\n"
