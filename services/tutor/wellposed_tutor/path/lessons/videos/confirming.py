"""Has the verifier work the stored examples again, before any is drawn."""

from collections.abc import Iterable

from wellposed.client import Client
from wellposed.solutions import steps
from wellposed.v1.algebra_pb2 import TypesetRequest
from wellposed.v1.explaining_pb2 import ExplainRequest
from wellposed.v1.item_pb2 import VERDICT_WELL_POSED
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_tutor.path.lessons import worked
from wellposed_tutor.path.lessons.worked import NotVerified


def confirm(statements: Iterable[str], client: Client) -> None:
    """Raises `NotVerified` unless answers, fingerprints, steps and formulas are all as stored."""
    examples = [worked.stored(statement) for statement in dict.fromkeys(statements)]
    items = [example.item for example in examples]
    judgements = client.verifier.Verify(VerifyRequest(items=items)).judgements
    ways = client.algebra.Explain(ExplainRequest(rows=map(steps.question, items))).solutions
    for example, judgement, way in zip(examples, judgements, ways, strict=True):
        formulas = client.algebra.Typeset(TypesetRequest(texts=example.formulas)).formulas
        differences = {
            "answers": judgement.verdict != VERDICT_WELL_POSED,
            "fingerprint": judgement.fingerprint != example.item.fingerprint,
            "steps": list(way.steps) != list(example.steps),
            "typesetting": list(formulas) != list(example.formulas.values()),
        }
        for what, differs in differences.items():
            if differs:
                statement = example.item.statement
                raise NotVerified(f"the verifier does not confirm the {what} of {statement}")
