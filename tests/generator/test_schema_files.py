"""A schema's file, as the command line reads it."""

import pytest

from wellposed_cli.jobs import job_input


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk", "big5", "shift_jis"])
def test_a_guess_at_the_encoding_is_never_silent(tmp_path, capsys, encoding):
    (path := tmp_path / "s.kiln").write_bytes('title "解方程"'.encode(encoding))
    job_input(str(path), 0)
    assert ("save it as UTF-8" in capsys.readouterr().err) != encoding.startswith("utf")
