"""What the diagnosis says and listens for."""

import re
import unicodedata
from typing import Any

from wellposed_tutor import packaged
from wellposed_tutor.path.diagnosis.rules import Doubt


def closing(doubt: Doubt | None, language: str) -> str:
    return str(_words()[language][doubt or "trusted"])


def means_dont_know(text: str) -> bool:
    """In either language, whichever the learner's.

    >>> [means_dont_know(t) for t in ("I don’t know!", "这题我不会", "no solution", "idk, 5?")]
    [True, True, False, False]
    """
    bare = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
    return any(re.fullmatch(way, bare) for each in _words().values() for way in each["dont_know"])


def _words() -> dict[str, Any]:
    return packaged.toml(__package__, "words")
