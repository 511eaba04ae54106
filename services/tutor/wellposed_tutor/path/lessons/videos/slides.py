"""Draws a script's scenes with Typst. Words reach it only as string literals."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Final

import typst

from wellposed_tutor.path.lessons.standard import Span
from wellposed_tutor.path.lessons.videos import terms
from wellposed_tutor.path.lessons.videos.scenes import Card, Phrase, Place, Scene, Script, Working

Notation = Callable[[str], str]
"""Respells the verifier's MathML as the body of a Typst equation."""

_BUILT_IN: Final = "Libertinus Serif"
_CHINESE: Final = (
    "WenQuanYi Micro Hei",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "PingFang SC",
    "Microsoft YaHei",
    "Noto Serif CJK SC",
)
_UNKNOWN: Final = re.compile(r"(?<![A-Za-z])([xy])(?![A-Za-z])")


class FontMissing(Exception):
    """Typst would draw boxes, and say nothing."""


def fonts_for(language: str) -> list[str]:
    """English uses only what is built into Typst, so it looks the same on every machine."""
    if language != "zh":
        return [_BUILT_IN]
    installed = _fonts().families()
    for family in _CHINESE:
        if family in installed:
            return [_BUILT_IN, family]
    raise FontMissing(
        "Chinese videos need a Chinese font, such as WenQuanYi Micro Hei or Noto Sans CJK SC "
        "(Debian's fonts-wqy-microhei or fonts-noto-cjk)"
    )


def draw(script: Script, notation: Notation) -> list[bytes]:
    """A PNG for each scene."""
    compiler = typst.Compiler(source(script, notation).encode(), font_paths=_fonts())
    pages = compiler.compile(format="png", ppi=72)
    assert isinstance(pages, list) and len(pages) == len(script.scenes)
    return pages


def source(script: Script, notation: Notation) -> str:
    lines = [
        f"#let fonts = {_array(map(_string, fonts_for(script.language)))}",
        f"#let (language, title) = ({_string(script.language)}, {_string(script.title)})",
        (files(__package__) / "slides.typ").read_text("utf-8"),
    ]
    elapsed = 0
    for scene in script.scenes:
        elapsed += scene.seconds
        lines.append(_call(scene, elapsed / script.seconds, notation))
    return "\n".join(lines)


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def _call(scene: Scene, progress: float, notation: Notation) -> str:
    shown = scene.picture
    if isinstance(shown, Card):
        words = _phrase(scene.caption, notation)
        fields = ", ".join(map(_string, (shown.tone, shown.heading, shown.drawing)))
        return f"#card({progress}, {fields}, {words})"
    columns = (
        _array(_line(shown, (column, row), notation) for row in range(len(lines)))
        for column, lines in enumerate(shown.columns)
    )
    parts = groupby(scene.caption, lambda span: span.text == "\n")
    arguments = [
        str(progress),
        _string(shown.heading),
        _array(columns),
        _operation(*shown.operation, notation) if shown.operation else "none",
        _array(_phrase(tuple(spans), notation) for is_break, spans in parts if not is_break),
    ]
    return f"#working({', '.join(arguments)})"


def _line(shown: Working, place: Place, notation: Notation) -> str:
    column, row = place
    mark = next((m for m in (*shown.changing, shown.changed) if m and m.place == place), None)
    if row >= shown.shown[column]:
        state = "hidden"
    elif place not in shown.in_use:
        state = "faded"
    elif mark:
        state = "changed" if mark == shown.changed else "changing"
    else:
        state = "solved" if shown.solved else "plain"
    left, right = (
        _array(_side(side, notation)) for side in terms.marked(shown.columns[column][row], mark)
    )
    return f"(state: {_string(state)}, left: {left}, right: {right})"


def _side(side: list[tuple[str, bool]], notation: Notation) -> Iterator[str]:
    for at, (term, marked) in enumerate(side):
        body = notation(term)
        # Alone in its box, a sign between terms would be set as close as a negative number's.
        spaced = f"{body[0]} med {body[1:]}" if at else body
        yield f"(marked: {json.dumps(marked)}, body: ${spaced}$)"


def _operation(sign: str, operand: Span, notation: Notation) -> str:
    body = _small(operand, notation)
    return f"${sign} thin ({body})$" if operand.text.startswith("-") else f"${sign} thin {body}$"


def _phrase(phrase: Phrase, notation: Notation) -> str:
    pieces = []
    for span in phrase:
        if span.mathml:
            pieces.append(f"${_small(span, notation)}$")
        else:
            parts = enumerate(_UNKNOWN.split(span.text))
            pieces += [f"${part}$" if at % 2 else f"#{_string(part)};" for at, part in parts]
    return f"[{''.join(pieces)}]"


def _small(formula: Span, notation: Notation) -> str:
    """With fractions that fit a line of text."""
    return notation(formula.mathml).replace("display(", "inline(")


def _array(values: Iterable[str]) -> str:
    return f"({''.join(f'{value}, ' for value in values)})"


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
