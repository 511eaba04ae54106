"""The languages that the tutor speaks. Each subject has its words in all of them."""

from typing import Final

from wellposed_runtime.errors import invalid

LANGUAGES: Final = ("en", "zh")
SPACE: Final = {"en": " ", "zh": ""}
"""What stands between words, and between sentences."""
HAN: Final = "\u4e00-\u9fff"
"""The Chinese characters, for a pattern's brackets."""


def checked_language(asked: str) -> str:
    """A request's language, which may be left empty."""
    if asked not in ("", *LANGUAGES):
        raise invalid(f"the language must be one of {', '.join(LANGUAGES)}, not {asked[:20]!r}")
    return asked
