"""Has the verifier work the examples, and keeps a copy so that a lesson needs no peer.

The copy is content/worked.jsonl. A test works every example again, and compares.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Final

from google.protobuf.json_format import MessageToDict, ParseDict

from wellposed.client import AsyncClient
from wellposed.solutions import steps
from wellposed.v1 import item_pb2
from wellposed.v1.algebra_pb2 import Formula, Problem, SolveRequest
from wellposed.v1.explaining_pb2 import ExplainRequest, WorkedStep
from wellposed.v1.item_pb2 import Item
from wellposed.v1.verifier_pb2 import Judgement
from wellposed_runtime import verifier_calls
from wellposed_tutor.languages import LANGUAGES
from wellposed_tutor.path.lessons import content

COPY: Final = files(content) / "worked.jsonl"


class NotVerified(Exception):
    """The verifier did not confirm some mathematics of a lesson."""


@dataclass(frozen=True)
class Worked:
    item: Item
    steps: Sequence[WorkedStep]
    formulas: Mapping[str, Formula]
    """By their ASCII, for every language."""


def claim(statement: str, answers: Sequence[str], family: item_pb2.Family.ValueType) -> Item:
    """That these are all the solutions of a statement in x, or of a system in x and y."""
    return Item(
        statement=statement,
        unknowns=["x", "y"] if family == item_pb2.FAMILY_SYSTEM else ["x"],
        answers=answers,
        family=family,
        allow=[item_pb2.VERDICT_IDENTITY, item_pb2.VERDICT_NO_SOLUTION],
    )


async def verify(claims: Sequence[Item], peers: AsyncClient) -> list[Judgement]:
    """Raises `NotVerified` unless every claim holds."""
    judged = await verifier_calls.verify(peers, claims)
    for item, judgement in zip(claims, judged, strict=True):
        if judgement.verdict != item_pb2.VERDICT_WELL_POSED:
            raise NotVerified(f"{item.statement}: {judgement.detail}")
    return judged


async def typeset(texts: Sequence[str], peers: AsyncClient) -> dict[str, Formula]:
    formulas = await verifier_calls.typeset(peers, sorted(texts))
    for text, formula in formulas.items():
        if formula.error:
            raise NotVerified(f"{text}: {formula.error}")
    return formulas


async def work(statement: str, peers: AsyncClient) -> Worked:
    request = SolveRequest(problems=[Problem(statement=statement)])
    [solved] = (await peers.algebra.Solve(request)).results
    family = item_pb2.FAMILY_SYSTEM if ";" in statement else item_pb2.FAMILY_LINEAR
    item = claim(statement, solved.answers, family)
    [judgement] = await verify([item], peers)
    item.fingerprint = judgement.fingerprint
    [way] = (await peers.algebra.Explain(ExplainRequest(rows=[steps.question(item)]))).solutions
    if not way.steps:
        raise NotVerified(f"{statement}: {way.obstacle or 'there is nothing to solve'}")
    workings = [steps.working(item, way.steps, language) for language in LANGUAGES]
    texts = [text for working in workings for text in steps.texts(working)]
    texts += [*statement.split("; "), *way.steps[-1].line.split("; ")]
    return Worked(item, list(way.steps), await typeset(texts, peers))


async def fresh_copy(peers: AsyncClient) -> str:
    """What `COPY` should hold."""
    lines = []
    for atom in content.atom_ids():
        for which in content.EXPLANATIONS:
            for statement in content.statements(atom, which):
                worked = await work(statement, peers)
                row = {
                    "item": MessageToDict(worked.item),
                    "steps": [MessageToDict(step) for step in worked.steps],
                    "formulas": {k: MessageToDict(v) for k, v in worked.formulas.items()},
                }
                lines.append(json.dumps(row, ensure_ascii=False) + "\n")
    return "".join(lines)


@cache
def stored(statement: str) -> Worked:
    row = _rows()[statement]
    return Worked(
        ParseDict(row["item"], Item()),
        [ParseDict(step, WorkedStep()) for step in row["steps"]],
        {text: ParseDict(formula, Formula()) for text, formula in row["formulas"].items()},
    )


@cache
def _rows() -> dict[str, Any]:
    rows = map(json.loads, COPY.read_text("utf-8").splitlines())
    return {row["item"]["statement"]: row for row in rows}
