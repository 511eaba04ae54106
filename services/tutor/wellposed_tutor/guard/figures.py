"""Texts about a learner's own progress, which hold numbers and are about no problem.

Their words are our prose, and their numbers are counts. No string gets in unless it has passed.
"""

from collections.abc import Mapping
from string import Formatter

from google.protobuf.message import Message

from wellposed_tutor import packaged
from wellposed_tutor.guard.gate import Gate
from wellposed_tutor.guard.passes import Screened, Unscreened
from wellposed_tutor.guard.sealing import seal
from wellposed_tutor.guard.stamp import STAMP


def filled(prose: str, values: Mapping[str, int | Screened]) -> Screened:
    """
    >>> filled("{name} worked for {count} minutes.", {"name": Gate.label("Ada"), "count": 35}).text
    'Ada worked for 35 minutes.'
    """
    pieces = Formatter().parse(Gate.prose(prose).text)
    parts = (words + (_text(values[hole]) if hole else "") for words, hole, _, _ in pieces)
    return Screened(STAMP, "".join(parts))


def page(
    package: str, name: str, message: Message, passed: list[Screened], words: Mapping[str, Screened]
) -> Screened:
    """The package's templates/NAME.html, filled from a message that could itself be sent."""
    seal(message, *passed)
    texts = {key: _text(value) for key, value in words.items()}
    style = packaged.text(package, f"templates/{name}.css")
    html = packaged.template(package, f"templates/{name}.html").render(
        view=message, words=texts, style=style, style_hash=packaged.policy_hash(style)
    )
    return Screened(STAMP, html)


def _text(value: object) -> str:
    if type(value) is int:
        return str(value)
    if type(value) is Screened:
        return value.text
    raise Unscreened(f"a {type(value).__name__} is neither a count nor a text that has passed")
