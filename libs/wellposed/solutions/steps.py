"""Lays out the verifier's worked steps for a key or a review. It judges nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import Formatter

from wellposed.solutions.move_wording import LINE_WORDS, MOVES, LineWords
from wellposed.v1.explaining_pb2 import ExplainRow, WorkedMove, WorkedStep
from wellposed.v1.item_pb2 import Item

_JOINER = re.compile(r" *(?<![A-Za-z])(or|and)(?![A-Za-z]) *")
# What to say when the cases of one line take the same move with different numbers.
_WITHOUT_OPERAND = {
    "add-to-both-sides": "move-terms",
    "multiply-both-sides": "scale",
    "clear-denominators": "scale",
    "divide-both-sides": "unit-coefficient",
}
_METHODS = {
    ExplainRow.METHOD_COMPLETE_SQUARE: re.compile("complet(e|ing) the square|配方", re.IGNORECASE),
    ExplainRow.METHOD_QUADRATIC_FORMULA: re.compile(
        "quadratic formula|公式法|求根公式", re.IGNORECASE
    ),
}


@dataclass(frozen=True)
class Piece:
    """Prose, or a text for the verifier to typeset."""

    text: str
    formula: bool = False


@dataclass(frozen=True)
class Row:
    move: list[Piece]
    line: list[Piece]


@dataclass(frozen=True)
class Working:
    statement: list[Piece]
    rows: list[Row]
    answer: list[Piece]
    """The last line, where it says the answer better than the item's own list. Otherwise empty."""


def question(item: Item) -> ExplainRow:
    """What to ask the verifier. A key must follow the method that the prompt names."""
    named = (method for method, phrase in _METHODS.items() if phrase.search(item.prompt))
    return ExplainRow(statement=item.statement, method=next(named, ExplainRow.METHOD_UNSPECIFIED))


def working(item: Item, steps: Sequence[WorkedStep], language: str) -> Working:
    words = LINE_WORDS[language]
    system = len(item.unknowns) > 1
    rows = []
    for step in steps:
        if system and not step.conclusion and step.kind != "always-true":
            rows += [_equation_row(step, move, language) for move in step.moves]
        else:
            rows.append(Row(moves(step, language), _line(step, words)))
    # Teachers expect x < 3 rather than an interval, and decimals where the problem has them.
    restated = "." in item.statement or (not system and "," in "".join(item.answers))
    answer = _line(steps[-1], words) if steps and restated else []
    return Working(_formulas(item.statement, words), rows, answer)


def texts(shown: Working) -> list[str]:
    pieces = [piece for row in shown.rows for piece in row.move + row.line]
    return [piece.text for piece in shown.statement + pieces + shown.answer if piece.formula]


def _equation_row(step: WorkedStep, move: WorkedMove, language: str) -> Row:
    """Of a system, show only the equation that changed, with its number."""
    equation = step.line.split("; ")[move.part - 1]
    return Row(_move(step.kind, move, language), [Piece(f"({move.part}) "), Piece(equation, True)])


def _line(step: WorkedStep, words: LineWords) -> list[Piece]:
    if step.conclusion == WorkedStep.CONCLUSION_NO_SOLUTION:
        return [Piece(words.no_solution)]
    if step.conclusion == WorkedStep.CONCLUSION_EVERY_NUMBER:
        return [Piece(words.every_number)]
    return _formulas(step.line.replace(";", " and"), words)


def _formulas(text: str, words: LineWords) -> list[Piece]:
    """
    >>> "".join(p.text.strip() for p in _formulas("x < 0 or x > 1 and x < 2", LINE_WORDS["zh"]))
    '(x < 0)或(x > 1且x < 2)'
    """
    if " or " in text and " and " in text:
        # Not everyone knows that "and" binds tighter than "or".
        cases = [[Piece("("), *_formulas(case, words), Piece(")")] for case in text.split(" or ")]
        between = Piece(f"\u2002{words.either}\u2002")
        return [piece for case in cases for piece in (between, *case)][1:]
    joiners = {"or": words.either, "and": words.both}
    return [
        Piece(f"\u2002{joiners[part]}\u2002") if part in joiners else Piece(part, True)
        for part in _JOINER.split(text)
    ]


def moves(step: WorkedStep, language: str) -> list[Piece]:
    """What a step does, in a few words."""
    if step.kind == "no-solution" and not step.conclusion:
        return [Piece(MOVES[language]["drop-case"])]
    phrases = list(dict.fromkeys(tuple(_move(step.kind, move, language)) for move in step.moves))
    if len(phrases) > 1 and step.kind in _WITHOUT_OPERAND:
        return [Piece(MOVES[language][_WITHOUT_OPERAND[step.kind]])]
    between = Piece(LINE_WORDS[language].semicolon)
    return [piece for phrase in phrases for piece in (between, *phrase)][1:]


def _move(kind: str, move: WorkedMove, language: str) -> list[Piece]:
    operands = list(move.operands)
    if kind == "add-to-both-sides" and " " in operands[0]:
        kind = "move-terms"
    elif kind == "add-to-both-sides" and operands[0][0] == "-":
        kind, operands = "subtract", [operands[0][1:]]
    sign = "−" if operands[-1:] == ["-1"] else "+"
    prose = {"part": f"({move.part})", "source": f"({move.source})", "sign": sign}
    pieces = []
    # A newer verifier may name a kind that has no words here. Its line is still shown.
    for text, name, _, _ in Formatter().parse(MOVES[language].get(kind, "")):
        pieces.append(Piece(text))
        if name:
            pieces.append(Piece(prose[name]) if name in prose else Piece(operands[int(name)], True))
    return pieces
