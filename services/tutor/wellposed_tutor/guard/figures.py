"""Texts about a learner's own progress, which hold numbers and are about no problem.

Their words are our prose, and their numbers are counts. No string gets in unless it has passed.
"""

import base64
import hashlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import TYPE_CHECKING

from google.protobuf.message import Message

from wellposed_tutor.guard.gate import Gate
from wellposed_tutor.guard.passes import Screened, Unscreened
from wellposed_tutor.guard.sealing import seal
from wellposed_tutor.guard.stamp import STAMP

if TYPE_CHECKING:
    from jinja2 import Template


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
    return Screened(STAMP, _template(package, name).render(view=message, words=texts))


def _text(value: object) -> str:
    if type(value) is int:
        return str(value)
    if type(value) is Screened:
        return value.text
    raise Unscreened(f"a {type(value).__name__} is neither a count nor a text that has passed")


@cache
def _template(package: str, name: str) -> "Template":
    from jinja2 import Environment, StrictUndefined
    from markupsafe import Markup

    folder = files(package) / "templates"
    style = (folder / f"{name}.css").read_text("utf-8")
    # The page's Content-Security-Policy admits this one style sheet, by its hash.
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    source = (folder / f"{name}.html").read_text("utf-8")
    return environment.from_string(source, {"style": Markup(style), "style_hash": digest})
