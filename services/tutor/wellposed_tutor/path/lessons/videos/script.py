"""Turns a standard lesson into scenes. It computes no mathematics: every line is the verifier's.

A step takes two scenes, so that a child can guess the next line before it appears.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from string import Formatter
from typing import Final

from wellposed.v1.explaining_pb2 import WorkedMove
from wellposed_tutor import packaged
from wellposed_tutor.path import atoms
from wellposed_tutor.path.lessons import content, standard, worked
from wellposed_tutor.path.lessons.standard import Example, Span, Step
from wellposed_tutor.path.lessons.videos.scenes import (
    Card,
    Mark,
    Phrase,
    Place,
    Scene,
    Script,
    Working,
    reading_seconds,
)

_Words = Mapping[str, str]

# With the words before and after, this many scenes of examples come to about a minute.
_SCENES: Final = 14
_OPERATIONS: Final = {
    "add-to-both-sides": "add",
    "multiply-both-sides": "multiply",
    "clear-denominators": "multiply",
    "divide-both-sides": "divide",
}
_SIGNS: Final = {"add": "+", "subtract": "−", "multiply": "×", "divide": "÷"}


@cache
def script(atom: str, which: content.Which, language: str) -> Script:
    """
    >>> script("two-step", "first", "en").statements
    ('2x + 10 = 16', '3x - 5 = 25')
    """
    lesson = standard.lesson(atom, which, language)
    words = packaged.toml(__package__, "words")[language]
    explanation, examples = lesson.explanation, _chosen(lesson.examples)
    # The first explanation speaks of the board that its interactive lesson is played on.
    opening = Card("idea", explanation.heading, content.board(atom) if which == "first" else "")
    scenes = [_card(opening, explanation.idea)]
    for number, example in enumerate(examples, 1):
        scenes += _worked(example, words["example"].format(number=number), words)
    scenes.append(_card(Card("slip", words["slip"]), explanation.slip))
    scenes.append(Scene(Card("end", ""), (Span(words["end"]),), 2))
    return Script(
        f"{atom}.{which}.{language}",
        language,
        atoms.load()[atom].title[language],
        tuple(example.statement for example in examples),
        tuple(example.fingerprint for example in examples),
        tuple(scenes),
    )


def _chosen(examples: Sequence[Example]) -> list[Example]:
    """The first few, and any that ends in words: no solution, or every number."""
    chosen, scenes = list[Example](), 0
    for example in examples:
        scenes += 2 * len(example.steps) + 2
        if not chosen or scenes <= _SCENES or not example.result[0].mathml:
            chosen.append(example)
    return chosen


def _card(card: Card, text: str) -> Scene:
    return Scene(card, (Span(text),), reading_seconds([Span(card.heading), Span(text)]))


def _worked(example: Example, heading: str, words: _Words) -> list[Scene]:
    system = len(example.equations) > 1
    columns = [[equation] for equation in example.equations]
    scenes: list[Scene] = []

    def picture(*in_use: Place) -> Working:
        return Working(heading, (), tuple(map(len, columns)), in_use)

    def say(shown: Working, news: Phrase, kept: Phrase = ()) -> None:
        scenes.append(Scene(shown, kept + news, reading_seconds(news)))

    def latest() -> list[Place]:
        return [(column, len(lines) - 1) for column, lines in enumerate(columns)]

    def find(column: int, equations: Sequence[str]) -> tuple[Place, Span]:
        """Not always the last line: after an elimination, a multiplied equation is set aside."""
        row = [line.text for line in columns[column]].index(equations[column])
        return (column, row), columns[column][row]

    opening = _fill(words["solve_system" if system else "solve"], equation=example.equations[0])
    say(picture(*latest()), opening)
    for step, (kind, move, before) in zip(example.steps, _moves(example), strict=True):
        column, new = max(move.part - 1, 0), step.line[-1]
        place, old = find(column, before)
        if not new.mathml:
            say(replace(picture(place), changing=(Mark(place),)), _fill(words[kind], line=old))
            break
        source = [find(move.source - 1, before)] if move.source else []
        given = source[0][1] if source else old
        told, operation = _told(step, kind, move, given, words)
        if system and not source:
            told = _fill(words["in_equation"], part=Span(f"({move.part})")) + told
        used = [place, *(each for each, _ in source)]
        if kind == "eliminate":
            marks = tuple(Mark(each, unknown=move.operands[0]) for each in used)
        else:
            marks = (Mark(place, against=new.mathml), *map(Mark, used[1:]))
        say(replace(picture(*used), changing=marks, operation=operation), told)
        columns[column].append(new)
        changed = Mark(latest()[column], against=old.mathml)
        after = replace(picture(*used, changed.place), changed=changed)
        say(after, _fill(words["gives"], line=new), kept=(*told, Span("\n")))
    else:
        first, last = example.result[0], example.result[-1]
        result = words["result_system" if system else "result"]
        solved = replace(picture(*latest()), solved=True)
        say(solved, _fill(result, line=first, first=first, second=last))
    whole = tuple(map(tuple, columns))
    return [
        replace(scene, picture=replace(scene.picture, columns=whole))
        for scene in scenes
        if isinstance(scene.picture, Working)
    ]


def _moves(example: Example) -> Iterator[tuple[str, WorkedMove, list[str]]]:
    """Each move with its kind, and the equations that it starts from."""
    before = example.statement
    for step in worked.stored(example.statement).steps:
        yield from ((step.kind, move, before.split("; ")) for move in step.moves)
        before = step.line


def _told(
    step: Step, kind: str, move: WorkedMove, given: Span, words: _Words
) -> tuple[Phrase, tuple[str, Span] | None]:
    """The move as a sentence, and what it does to both sides, if it is that kind of move."""
    name = _OPERATIONS.get(kind, kind)
    if name == "add" and move.operands[0].startswith("-"):
        name = "subtract"
    elif name == "eliminate":
        name = "add_equations" if move.operands[1] == "1" else "subtract_equations"
    operand = next((span for span in step.move if span.mathml), None)
    if name not in words or (operand is None and "{operand}" in words[name]):
        return step.move, None
    places = {"part": Span(f"({move.part})"), "source": Span(f"({move.source})")}
    told = _fill(words[name], operand=operand or given, given=given, **places)
    return told, (_SIGNS[name], operand) if operand and name in _SIGNS else None


def _fill(template: str, **spans: Span) -> Phrase:
    phrase = []
    for text, name, _, _ in Formatter().parse(template):
        phrase += [Span(text)] * bool(text) + ([spans[name]] if name else [])
    return tuple(phrase)
