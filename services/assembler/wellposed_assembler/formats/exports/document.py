"""What an export says, whatever its format: prose, and texts for the verifier to typeset.

A sheet's document holds the title, the prompts and the statements, and nothing else of the paper.
So no change to a template can put a hint into a file that learners get.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from wellposed.solutions import steps
from wellposed.solutions.steps import Piece, Row
from wellposed.v1.algebra_pb2 import Formula
from wellposed.v1.explaining_pb2 import WorkedStep
from wellposed.v1.item_pb2 import Item
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.formats import pages
from wellposed_assembler.formats.exports import answers
from wellposed_assembler.formats.exports.marking import Choice, Typed
from wellposed_assembler.formats.wording import LANGUAGES, Furniture

Formulas = Mapping[str, Formula]
"""The verifier's rendering of each of a document's `texts`."""

# XML cannot hold the first of these. The rest turn the direction of writing, and would show the
# statement after them backwards.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\ufdd0-\ufdef\ufeff\ufffe\uffff\u202a-\u202e\u2066-\u2069]"
)


@dataclass(frozen=True)
class Key:
    """What only a teacher may see of an item."""

    answer: list[Piece]
    rows: list[Row]
    level: int
    reasons: list[str]
    tags: list[str]
    # This and `story` stay out of the repr, from which a QTI package takes its identifier.
    label: str = field(default="", repr=False)

    def notes(self, words: Furniture) -> str:
        level = [words.level.format(level=self.level)] if self.level else []
        return words.semicolon.join(filter(None, [*level, *self.reasons, self.label]))


@dataclass(frozen=True)
class Problem:
    question: list[Piece]
    statement: str
    unknowns: list[str]
    key: Key | None = None
    marking: Typed | Choice | None = None
    story: bool = field(default=False, repr=False)
    """If so, learners must see neither the statement nor the key's rows."""


@dataclass(frozen=True)
class Document:
    language: str
    title: str
    code: str
    us_letter: bool
    problems: list[Problem]

    @property
    def words(self) -> Furniture:
        stories = any(problem.story for problem in self.problems)
        return LANGUAGES[self.language].claiming(stories=stories)

    @property
    def has_key(self) -> bool:
        return any(problem.key for problem in self.problems)


def sheet(paper: Paper, *, us_letter: bool = False) -> Document:
    problems = [
        Problem(
            _question(item, paper.language),
            item.statement,
            list(item.unknowns),
            story=item.model_written.story,
        )
        for item in paper.items
    ]
    title = _printable(paper.title).strip() or LANGUAGES[paper.language].untitled
    return Document(paper.language, title, pages.sheet_code(paper), us_letter, problems)


def with_key(document: Document, paper: Paper, worked: pages.Worked) -> Document:
    problems = [
        replace(problem, key=_key(item, worked[item.statement], paper.language))
        for problem, item in zip(document.problems, paper.items, strict=True)
    ]
    return replace(document, problems=problems)


def with_marking(document: Document, markings: Sequence[Typed | Choice]) -> Document:
    pairs = zip(document.problems, markings, strict=True)
    return replace(document, problems=[replace(problem, marking=how) for problem, how in pairs])


def texts(document: Document) -> list[str]:
    """The distinct texts whose formulas a format needs."""
    phrases = []
    for problem in document.problems:
        phrases.append(problem.question)
        if problem.key:
            phrases += [problem.key.answer, *(row.move + row.line for row in problem.key.rows)]
        if isinstance(problem.marking, Choice):
            phrases += problem.marking.options
    return list(dict.fromkeys(piece.text for each in phrases for piece in each if piece.formula))


def _question(item: Item, language: str) -> list[Piece]:
    if item.model_written.story:
        return [Piece(_printable(item.prompt).strip())]
    statement = steps.working(item, (), language).statement
    first, *rest = _printable(item.prompt).strip().split("{statement}")
    pieces = [Piece(first), *(piece for prose in rest for piece in (*statement, Piece(prose)))]
    return [piece for piece in pieces if piece.text]


def _key(item: Item, worked: Sequence[WorkedStep], language: str) -> Key:
    working = steps.working(item, worked, language)
    # The last step has decimals where the problem has them, and the item's own answers never do.
    if worked and "." in item.statement:
        answer = answers.line(worked[-1].line, worked[-1].conclusion, LANGUAGES[language])
    else:
        answer = answers.solution_set(item, LANGUAGES[language])
    reasons, tags = (list(map(_printable, notes)) for notes in (item.reasons, item.tags))
    rows = [Row(row.move, [_set_apart(piece) for piece in row.line]) for row in working.rows]
    if item.model_written.story:
        rows.insert(0, Row([Piece(LANGUAGES[language].story_equation)], working.statement))
    return Key(answer, rows, item.level, reasons, tags, LANGUAGES[language].label(item))


def _set_apart(piece: Piece) -> Piece:
    """An equation's number must not pass for a factor: (2) 3x = 12."""
    return piece if piece.formula else Piece(piece.text.replace(") ", ")\u2002\u2002"))


def _printable(text: str) -> str:
    r"""An author's text on one line.

    >>> _printable("one\n\ntwo\x00\u202e ")
    'one two '
    """
    return _UNPRINTABLE.sub("", re.sub(r"[ \t-\r\x85\u2028\u2029]+", " ", text))
