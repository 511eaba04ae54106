"""Lines of prose and mathematics, with every formula made from the verifier's parse."""

from collections.abc import Iterable, Mapping, Sequence

from wellposed.client import AsyncClient
from wellposed.solutions import steps
from wellposed.solutions.steps import Piece
from wellposed.v1.algebra_pb2 import Formula
from wellposed.v1.attempt_pb2 import Span
from wellposed.v1.explaining_pb2 import WorkedStep
from wellposed.v1.item_pb2 import Item
from wellposed_runtime import verifier_calls

Line = Sequence[Piece]
Formulas = Mapping[str, Formula]


def prompt_line(item: Item, language: str) -> Line:
    """
    >>> [p.text for p in prompt_line(Item(prompt="Solve {statement}.", statement="x = 1"), "en")]
    ['Solve ', 'x = 1', '.']
    """
    if item.model_written.story:
        return [Piece(item.prompt)]
    prompt = item.prompt if "{statement}" in item.prompt else f"{item.prompt} {{statement}}"
    statement = steps.working(item, (), language).statement
    first, *rest = map(Piece, prompt.split("{statement}"))
    return [first, *(piece for prose in rest for piece in (*statement, prose))]


def solution_line(line: str, conclusion: WorkedStep.Conclusion.ValueType, language: str) -> Line:
    """A solution set, worded as the last of the worked steps would be.

    >>> [p.text.strip() for p in solution_line("x = 2 or x = 3", 0, "zh")]
    ['x = 2', '或', 'x = 3']
    """
    step = WorkedStep(line=line, conclusion=conclusion)
    return steps.working(Item(), [step], language).rows[0].line


async def typeset(peers: AsyncClient, lines: Iterable[Line]) -> Formulas:
    texts = (piece.text for line in lines for piece in line if piece.formula)
    return await verifier_calls.typeset(peers, texts)


def of(line: Line, formulas: Formulas) -> list[Span]:
    """A formula that the verifier could not typeset is shown as it is written."""
    return [
        Span(text=piece.text, mathml=formulas[piece.text].mathml, latex=formulas[piece.text].latex)
        if piece.formula
        else Span(text=piece.text)
        for piece in line
        if piece.text
    ]
