"""Turn the bytes of a file that a person saved into text."""

import json


def encoding_of(data: bytes) -> str:
    """The file's encoding: any form of Unicode, or else what Chinese or Western Windows saves.

    >>> encoding_of("解方程".encode("utf-16"))
    'utf-16'
    >>> encoding_of("x = 2 或 x = 3".encode("gbk")), encoding_of("2×x = ±y".encode("cp1252"))
    ('gb18030', 'cp1252')
    """
    encoding: str = json.detect_encoding(data)
    if encoding == "utf-8" and not _decodes(data, encoding):
        encoding = "gb18030" if _is_chinese(data) else "cp1252"
    if not _decodes(data, encoding):
        raise ValueError("it is not readable text; save the file as UTF-8")
    return encoding


def decode(data: bytes) -> str:
    """The file's text, without a byte order mark. Raises ValueError if it is not text."""
    return data.decode(encoding_of(data))


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _is_chinese(data: bytes) -> bool:
    """Whether most of its characters beyond ASCII are everyday ones, those of GB 2312.

    A Western sign before a letter is a GB 18030 character too, but a rare one. Detectors that go
    by language fail here, since a file of equations may hold just one word.
    """
    if not _decodes(data, "gb18030"):
        return False
    wide = "".join(character for character in data.decode("gb18030") if not character.isascii())
    return len(wide.encode("gb2312", errors="ignore")) // 2 > len(wide) / 2
