"""An atom's standard lesson, as plain data. It needs no peer: see `worked`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wellposed.solutions import steps
from wellposed.v1.explaining_pb2 import WorkedStep
from wellposed_tutor.path.lessons import content, worked
from wellposed_tutor.path.lessons.content import Explanation, Which


@dataclass(frozen=True)
class Span:
    """Prose, or a formula: then `text` is its ASCII, and the verifier has typeset it."""

    text: str
    mathml: str = ""
    latex: str = ""


@dataclass(frozen=True)
class Step:
    move: tuple[Span, ...]
    line: tuple[Span, ...]
    """Of a system, only the equation that changed, after its number."""


@dataclass(frozen=True)
class Example:
    statement: str
    answers: tuple[str, ...]
    fingerprint: str
    equations: tuple[Span, ...]
    """The statement: one formula, or a system's, which the steps call (1) and (2)."""
    steps: tuple[Step, ...]
    result: tuple[Span, ...]
    """A formula for each unknown, or the words for no solution or every number."""


@dataclass(frozen=True)
class Lesson:
    atom: str
    which: Which
    language: str
    explanation: Explanation
    examples: tuple[Example, ...]


def lesson(atom: str, which: Which, language: str, without: Collection[str] = ()) -> Lesson:
    """`atom` is an id, and `without` holds the fingerprints of examples to leave out.

    >>> example = lesson("two-step", "first", "en").examples[0]
    >>> example.statement, ["".join(span.text for span in step.move) for step in example.steps]
    ('2x + 10 = 16', ['Subtract 10', 'Divide by 2'])
    """
    examples = (_example(each, language) for each in content.statements(atom, which))
    kept = tuple(example for example in examples if example.fingerprint not in without)
    return Lesson(atom, which, language, content.explanation(atom, which, language), kept)


def example_fingerprints() -> frozenset[str]:
    """Of every lesson's examples. No bundled schema makes one, but an author's own may."""
    return frozenset(
        worked.stored(statement).item.fingerprint
        for atom in content.atom_ids()
        for which in content.EXPLANATIONS
        for statement in content.statements(atom, which)
    )


def _example(statement: str, language: str) -> Example:
    known = worked.stored(statement)

    def formula(text: str) -> Span:
        return Span(text, known.formulas[text].mathml, known.formulas[text].latex)

    def spans(pieces: Sequence[steps.Piece]) -> tuple[Span, ...]:
        return tuple(formula(p.text) if p.formula else Span(p.text) for p in pieces if p.text)

    rows = steps.working(known.item, known.steps, language).rows
    last = known.steps[-1]
    in_words = last.conclusion != WorkedStep.CONCLUSION_UNSPECIFIED
    return Example(
        statement,
        tuple(known.item.answers),
        known.item.fingerprint,
        tuple(map(formula, statement.split("; "))),
        tuple(Step(spans(row.move), spans(row.line)) for row in rows),
        spans(rows[-1].line) if in_words else tuple(map(formula, sorted(last.line.split("; ")))),
    )
