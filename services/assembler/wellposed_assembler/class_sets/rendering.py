"""Make a class set's files. As with a paper, only what a verifier has just certified is printed."""

import asyncio
from collections.abc import Mapping, Sequence

from wellposed import papers
from wellposed.client import AsyncClient
from wellposed.v1.algebra_pb2 import Formula
from wellposed.v1.assembler_pb2 import File
from wellposed.v1.class_set_pb2 import ClassSet, Sheet
from wellposed_assembler.class_sets.assembly import sharing_of
from wellposed_assembler.formats import pages, set_pages
from wellposed_assembler.papers import rendering
from wellposed_runtime import verifier_calls
from wellposed_runtime.errors import Refused


async def render_sheet(sheet: Sheet, peers: AsyncClient) -> list[File]:
    await rendering.certify(sheet.paper, peers)
    formulas, worked = await _prepare([sheet], peers)
    files = await asyncio.to_thread(pages.render, sheet.paper, formulas, worked, sheet.display_name)
    return rendering.as_files({**files, "paper.json": papers.dumps(sheet.paper)})


async def render_set(class_set: ClassSet, peers: AsyncClient) -> list[File]:
    for number, sheet in enumerate(class_set.sheets, 1):
        try:
            await rendering.certify(sheet.paper, peers)
        except Refused as refusal:
            raise Refused(refusal.reason, f"sheet {number}: {refusal}") from None
    # The key says how far items are shared, and a set that the caller holds may claim anything.
    class_set.sharing.CopyFrom(sharing_of(class_set.sheets))
    formulas, worked = await _prepare(class_set.sheets, peers)
    return rendering.as_files(
        await asyncio.to_thread(set_pages.render, class_set, formulas, worked)
    )


async def _prepare(
    sheets: Sequence[Sheet], peers: AsyncClient
) -> tuple[Mapping[str, Formula], pages.Worked]:
    worked: pages.Worked = {}
    texts: list[str] = []
    for sheet in sheets:
        worked = {**worked, **await rendering.explain(sheet.paper, peers)}
    for sheet in sheets:
        texts += pages.texts(sheet.paper, worked)
    return await verifier_calls.typeset(peers, texts), worked
