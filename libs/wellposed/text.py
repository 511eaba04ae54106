"""Turn the bytes of a file that a person saved into text."""

import json


def encoding_of(data: bytes) -> str:
    """The file's encoding: any form of Unicode, or else what Chinese or Western Windows saves.

    >>> encoding_of("解方程".encode("utf-16"))
    'utf-16'
    """
    encoding = json.detect_encoding(data)
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        import charset_normalizer

        legacy = charset_normalizer.from_bytes(data, cp_isolation=["gb18030", "cp1252"]).best()
        if legacy is None or encoding != "utf-8":
            line = data.count(b"\n", 0, error.start) + 1
            raise ValueError(f"line {line} is not readable text; save the file as UTF-8") from None
        return legacy.encoding
    return encoding


def decode(data: bytes) -> str:
    """The file's text, without a byte order mark. Raises ValueError if it is not text."""
    return data.decode(encoding_of(data))
