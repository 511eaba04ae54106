"""Picks the mathematics out of a message, as pieces of working for the verifier to check.

Where it is unclear whether something is claimed, it is left alone: a right example that is
queried does more harm than a wrong one that is missed.
"""

import re
from collections.abc import Iterator
from typing import Final

from wellposed_tutor.path.explaining.reading import folded

_MOST_WORKINGS: Final = 20
_MOST_LINES: Final = 20
_SYMBOLS: Final = str.maketrans("×÷−–·", "*/--*")
NUMBER: Final = r"\d+(?:\.\d+)?"
_LETTER: Final = r"(?<![a-z'’])(?:[b-hj-z]|(?<=\d)a)(?![a-z'’])"
_IN_WORDS: Final = {
    "+": "plus|add|加上?",
    "-": "minus|take away|减去?",
    "*": "times|multiplied by|乘[以上]?",
    "/": "divided by|除以",
    "=": "equals|is equal to|等于",
}
_SPOKEN: Final = [
    (re.compile(rf"((?:\d|\)|{_LETTER}) ?)(?:{words})(?= ?(?:-?\d|\(|{_LETTER}))"), rf"\1{sign}")
    for sign, words in _IN_WORDS.items()
]
_TIMES: Final = re.compile(r"(?<=\d) x (?=\d)|(?<=\d)x(?=\d)")
_SUM_IS: Final = re.compile(
    rf"(?<![a-z\d.)])({NUMBER} ?[-+*/] ?{NUMBER}) ?(?:is|makes|gives|就?是|得到?) ?"
    rf"(?=-?{NUMBER}(?: ?[,.;。]|$| (?:so|and|then)\b))"
)
_VALUE_IS: Final = re.compile(
    rf"((?:so|then|and|所以|那么?) ?{_LETTER}) ?(?:is|就?是) ?(?=-?{NUMBER}(?: ?[,.;。]|$))"
)
_OPERAND: Final = rf"(?:{NUMBER}|{_LETTER}|\([-+*/\d. a-z]{{1,40}}\))+"
_SIDE: Final = rf"-?{_OPERAND}(?: ?[-+*/^] ?-?{_OPERAND}|:{_OPERAND})*"
_EQUALITIES: Final = re.compile(rf"(?<![\d.])(?>{_SIDE})(?: ?= ?(?>{_SIDE}))+")
_THEN_A_STEP: Final = re.compile(
    rf"(?<![\d.])((?>{_SIDE})) ?= ?(?>{_SIDE})(?= ?(?:{'|'.join(_IN_WORDS.values())}) ?({NUMBER}))"
)
SOLVED: Final = re.compile(r"[a-z]=-?[\d./]+|-?[\d./]+=[a-z]")
_ANOTHER: Final = re.compile(
    r"\b(?:if|or|another|example|like|say|but|when|whereas|with|for)\b|如果|比如|例如|再如|要是|或|像|而"
)
_FOLLOWS: Final = re.compile(
    r"\b(?:so|then|gets?|gives?|becomes?|leaves?|in ?to|means|goes)\b|"
    r">|→|得|变|就是|所以|化成|^\W*$"
)
_DISOWNED_BEFORE: Final = re.compile(r"(?:\bnot|n['’]?t(?: \w+)?|never|不是|不能\w{0,2}|不等于) ?$")
_DISOWNED_AFTER: Final = re.compile(
    r" ?,? ?(?:(?:which )?(?:is|would be) (?:wrong|false|not)|[就是]+(?:错|不对))"
)
_LIKE_TERMS: Final = re.compile(r"-?[\d.]*([a-z])(?:[-+][\d.]*\1)+=-?[\d.]*\1")
_EXPANDED: Final = re.compile(r"(-?[\d.]+)\(([a-z])[-+][\d.]+\)=\1\2[-+][\d.]+")


def workings(said: str, atom: str) -> list[list[str]]:
    """Each is an expression and what it is said to equal, or an equation and its later lines.

    >>> workings("2x+1 = 9 so take 1 off, 2x = 8 and x = 8/2 = 4", "two-step")
    [['8/2', '4'], ['2x+1=9', '2x=8', 'x=8/2']]
    >>> workings("12 take away 5 is 8, and 3(x+2)=3x+2", "brackets")
    [['12-5', '8'], ['3(x+2)', '3x+2']]
    """
    # There, a line that no number satisfies is the very subject, and no slip.
    rewrites = atom != "how-many-solutions"
    pairs: list[list[str]] = []
    chains: list[list[str]] = []
    for before, sides in _equalities(said):
        line = "=".join(sides[:2])
        if _is_sum(sides[-2:]):
            # Only the last pair, as children write 3*4 = 12+1 = 13.
            pairs.append(sides[-2:])
        if not _letters(line):
            continue
        if rewrites and (_LIKE_TERMS.fullmatch(line) or _EXPANDED.fullmatch(line)):
            pairs.append(sides[:2])
        elif chains and _awaits_its_pair(chains[-1]):
            chains[-1][0] += f"; {line}"
        elif chains and _continues(chains[-1], before, line):
            chains[-1].append(line)
        else:
            chains.append([line])
    worked = [chain[:_MOST_LINES] for chain in chains if len(chain) > 1]
    return [*pairs, *worked][:_MOST_WORKINGS]


def _equalities(said: str) -> Iterator[tuple[str, list[str]]]:
    """The words before each, and its sides."""
    text = _TIMES.sub("*", re.sub(r"[^\S\n]+", " ", folded(said)).translate(_SYMBOLS))
    text = _THEN_A_STEP.sub(_parted, text)
    for words, sign in _SPOKEN:
        text = words.sub(sign, text)
    text = _VALUE_IS.sub(r"\1=", _SUM_IS.sub(r"\1=", text))
    end = 0
    for found in _EQUALITIES.finditer(text):
        before, end = text[end : found.start()], found.end()
        if not (_DISOWNED_BEFORE.search(before) or _DISOWNED_AFTER.match(text, end)):
            yield before, found[0].replace(" ", "").split("=")


def _parted(found: re.Match[str]) -> str:
    """In "x + 4 = 9 take away 4", the words are the next step, and not more of the right side."""
    return found[0] + ("," if found[2] in re.findall(NUMBER, found[1]) else "")


def _is_sum(sides: list[str]) -> bool:
    return not _letters("".join(sides)) and any(re.search(r".[-+*/]", side) for side in sides)


def _letters(line: str) -> set[str]:
    return set(re.findall("[a-z]", line))


def _awaits_its_pair(chain: list[str]) -> bool:
    return len(chain) == 1 and ";" not in chain[0] and len(_letters(chain[0])) > 1


def _continues(chain: list[str], before: str, line: str) -> bool:
    if not _letters(line) <= _letters(chain[0]):
        return False
    if ";" in chain[0]:
        return True
    if SOLVED.fullmatch(chain[-1]) or _ANOTHER.search(before):
        return False
    shorter = len(line) < len(chain[-1])
    return bool(SOLVED.fullmatch(line) or _FOLLOWS.search(before) or shorter)
