"""Finds the operation that a reply states, from its text alone."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_ORDINALS = {
    word: place
    for words in ("first second third fourth fifth", "第一 第二 第三 第四 第五")
    for place, word in enumerate(words.split())
}
_SIDES = {"left": 0, "right": 1, "左": 0, "右": 1}
_VERBS = {
    word: sign
    for sign, words in {
        "+": "add 加上 加",
        "-": "subtract minus 减去 减",
        "*": "multiply 乘",
        "/": "divid 除以",
    }.items()
    for word in words.split()
}
_TERM = r"-?(?:\d+(?:[./]\d+)?(?:[a-z](?:\^\d)?)?|[a-z](?:\^\d)?)(?![a-z])"
_HOLES = {"n": _TERM, "m": _TERM, "x": "[a-z]", "side": "|".join(_SIDES), "verb": "|".join(_VERBS)}
_CUES = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))


def _compiled(cue: str) -> re.Pattern[str]:
    def hole(name: re.Match[str]) -> str:
        return f"(?P<{name[1]}>{_HOLES.get(name[1], '|'.join(_ORDINALS))})"

    return re.compile(re.sub(r"<(\w+)>", hole, cue))


_OPERATIONS = [(name, _compiled(cue)) for name, cues in _CUES["operations"].items() for cue in cues]
_SCOPES = [_compiled(cue) for cue in _CUES["scopes"]]
_REFUSAL, _DROPPING, _TURNING = (
    re.compile("|".join(_CUES[key]), re.I) for key in ("refusals", "dropping", "turning")
)


@dataclass(frozen=True)
class Order:
    """An operation, and what the sentence names. Places count from 0."""

    name: str
    sign: str
    terms: tuple[str, ...]
    letter: str
    part: int | None
    source: int
    side: int | None
    turns: bool


def refuses(reply: str) -> bool:
    return bool(_REFUSAL.search(reply))


def drops_a_case(reply: str) -> bool:
    return bool(_DROPPING.search(reply))


@cache
def order_in(reply: str) -> Order | None:
    text = reply.splitlines()[-1].lower()
    name, match = next(((n, m) for n, cue in _OPERATIONS if (m := cue.search(text))), ("", None))
    if not match:
        return None
    named = match.groupdict()
    side = _SIDES.get(named.get("side"))
    if name in ("operate", "tidy"):
        for scope in filter(None, (cue.search(text) for cue in _SCOPES)):
            (word,) = scope.groupdict().values()
            side = (_SIDES | _ORDINALS)[word]
    return Order(
        name,
        _VERBS.get(named.get("verb"), ""),
        tuple(named[key] for key in ("n", "m") if key in named),
        named.get("x", ""),
        _ORDINALS.get(named.get("part")),
        _ORDINALS.get(named.get("source"), 0),
        side,
        bool(_TURNING.search(text, match.start())),
    )
