"""Make a paper's files. Nothing is printed that a verifier has not just certified."""

import asyncio
from collections.abc import Mapping
from pathlib import PurePath

from wellposed import papers
from wellposed.client import AsyncClient
from wellposed.solutions import steps
from wellposed.v1.assembler_pb2 import File
from wellposed.v1.explaining_pb2 import ExplainRequest
from wellposed.v1.paper_pb2 import Paper
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_assembler.formats import pages
from wellposed_assembler.papers import rules
from wellposed_runtime import verifier_calls
from wellposed_runtime.errors import Refused, invalid

_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".md": "text/markdown; charset=utf-8",
    ".json": "application/json",
}


async def render(paper: Paper, peers: AsyncClient) -> list[File]:
    await certify(paper, peers)
    worked = await explain(paper, peers)
    formulas = await verifier_calls.typeset(peers, pages.texts(paper, worked))
    files = await asyncio.to_thread(pages.render, paper, formulas, worked)
    return as_files({**files, "paper.json": papers.dumps(paper)})


def as_files(texts: Mapping[str, str]) -> list[File]:
    return [
        File(name=name, media_type=_MEDIA_TYPES[PurePath(name).suffix], content=text.encode())
        for name, text in texts.items()
    ]


async def explain(paper: Paper, peers: AsyncClient) -> pages.Worked:
    rows = [steps.question(item) for item in paper.items]
    explained = (await peers.algebra.Explain(ExplainRequest(rows=rows))).solutions
    return {row.statement: found.steps for row, found in zip(rows, explained, strict=True)}


async def certify(paper: Paper, peers: AsyncClient) -> None:
    """Refuse a paper with a false claim, and complete one that leaves claims out."""
    rules.check_size(len(paper.items))
    rules.check_language(paper.language)
    paper.language = paper.language or "en"
    judgements = (await peers.verifier.Verify(VerifyRequest(items=paper.items))).judgements
    if failed := papers.failures(paper.items, judgements):
        raise Refused("PAPER_NOT_CERTIFIED", f"the paper does not hold: {failed[0]}")
    for number, (item, judgement) in enumerate(zip(paper.items, judgements, strict=True), 1):
        if item.model_written.story:
            if not item.prompt.strip():
                raise invalid(f"item {number} is a story, and its prompt is empty")
        elif "{statement}" not in item.prompt:
            raise invalid(f"the prompt of item {number} has no {{statement}} in it")
        papers.take_findings(item, judgement)
