"""The check for a parent's note. A parent may know an answer, so a note may hold no number.

Like the check for a model's words, it is never told a problem, and so is no oracle. Unlike that
one, it takes any words and either language.
"""

import re
import unicodedata
from functools import cache
from typing import Final

from wellposed_tutor.guard import vocabulary
from wellposed_tutor.guard.blind import Fault
from wellposed_tutor.guard.passes import Screened
from wellposed_tutor.guard.stamp import STAMP
from wellposed_tutor.guard.vocabulary import Kind
from wellposed_tutor.languages import LANGUAGES

# What families say, beyond the tutor's own idioms, that only looks like a number.
_AT_HOME: Final = (
    r"(?<!\bis )(?<!'s )(?<!try )(?<!minus )(?<!equals )\b(too?|for)\b",
    r"\b(no|little|every|clever) one\b|\bone day\b",
    "(?<=[早多好慢])一点(?![零一二三四五六七八九])",
    "一样|一切|一家人|一路|一如既往|每一天|一天比一天|十分(?![之钟])|千万(?=[别不要])|我们俩|咱俩",
)


def note(text: str) -> Screened | None:
    """None if it holds a number.

    >>> [bool(note(t)) for t in ("Love you too!", "我们一起加油", "Try ⑦", "It's seven", "是七")]
    [True, True, False, False, False]
    """
    return None if holds_a_number(text) else Screened(STAMP, text)


def holds_a_number(text: str) -> bool:
    # Marks and invisible characters would part the letters of a word, and not hide it from a child.
    letters = unicodedata.normalize("NFKD", text).casefold().replace("’", "'")
    plain = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    plain = _idioms().sub(" ~ ", " ".join(plain.replace("_", " ").split()))
    # Before normalising, which spells Ⅶ with letters, and after, which finds the digit in ㍟.
    if any(unicodedata.category(c).startswith("N") or c == "🔟" for c in text + plain):
        return True
    # Between a Chinese character and a letter, a pattern sees no end of a word.
    spaced = re.sub("(?<=[a-z])(?=[^ -~])|(?<=[^ -~])(?=[a-z])", " ", plain)
    signs = (vocabulary.load(each).forbidden[Fault.NUMBER] for each in LANGUAGES)
    return any(sign.search(spaced) for sign in signs)


@cache
def _idioms() -> re.Pattern[str]:
    words = (word for each in LANGUAGES for word in vocabulary.load(each).words.values())
    ours = sorted((word.text for word in words if word.kind is Kind.IDIOM), key=len, reverse=True)
    return re.compile("|".join([*map(re.escape, ours), *_AT_HOME]))
