"""Ask the verifier about more rows than one call may hold."""

from collections.abc import Iterable, Sequence

from wellposed.client import AsyncClient
from wellposed.v1.algebra_pb2 import Formula, TypesetRequest
from wellposed.v1.item_pb2 import Item
from wellposed.v1.options_pb2 import MakeOptionsRequest, OptionsResult, OptionsRow
from wellposed.v1.verifier_pb2 import Judgement, VerifyRequest
from wellposed_runtime.sql import chunks

ROWS_AT_ONCE = 1000
"""What one call to the verifier may hold."""
# Options are slow to make, and each call has a deadline.
_OPTIONS_AT_ONCE = 100


async def verify(peers: AsyncClient, items: Sequence[Item]) -> list[Judgement]:
    judgements: list[Judgement] = []
    for some in chunks(items, ROWS_AT_ONCE):
        judgements += (await peers.verifier.Verify(VerifyRequest(items=some))).judgements
    return judgements


async def typeset(peers: AsyncClient, texts: Iterable[str]) -> dict[str, Formula]:
    """The formula of each text, in the order of their first appearance."""
    formulas: dict[str, Formula] = {}
    for some in chunks(list(dict.fromkeys(texts)), ROWS_AT_ONCE):
        response = await peers.algebra.Typeset(TypesetRequest(texts=some))
        formulas.update(zip(some, response.formulas, strict=True))
    return formulas


async def make_options(peers: AsyncClient, rows: Sequence[OptionsRow]) -> list[OptionsResult]:
    results: list[OptionsResult] = []
    for some in chunks(rows, _OPTIONS_AT_ONCE):
        results += (await peers.algebra.MakeOptions(MakeOptionsRequest(rows=some))).results
    return results
