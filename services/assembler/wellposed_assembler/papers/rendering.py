"""Make a paper's files. Nothing is printed that a verifier has not just certified."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePath

from wellposed import papers
from wellposed.client import AsyncClient
from wellposed.solutions import steps
from wellposed.v1.algebra_pb2 import Formula, TypesetRequest
from wellposed.v1.assembler_pb2 import (
    EXPORT_FORMAT_PDF,
    EXPORT_FORMAT_QTI,
    PAGE_SIZE_LETTER,
    ExportPaperRequest,
    File,
    PageSize,
)
from wellposed.v1.explaining_pb2 import ExplainRequest
from wellposed.v1.options_pb2 import MakeOptionsRequest, OptionsResult, OptionsRow
from wellposed.v1.paper_pb2 import Paper
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_assembler.formats import pages
from wellposed_assembler.formats.exports import FORMATS, Use, document, marking
from wellposed_assembler.formats.exports.marking import Choice, Typed
from wellposed_assembler.formats.wording import LANGUAGES
from wellposed_assembler.papers import rules
from wellposed_runtime.errors import Refused, invalid
from wellposed_runtime.sql import chunks

_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".md": "text/markdown; charset=utf-8",
    ".json": "application/json",
}
_TYPESET_AT_ONCE = 1000
# Options are slow to make, and each call has a deadline.
_OPTIONS_AT_ONCE = 100
# The largest key takes half of a pod's memory, so PDFs are made one at a time.
_PDF_THREAD = ThreadPoolExecutor(1, "pdf")


async def render(paper: Paper, peers: AsyncClient) -> list[File]:
    await _certify(paper, peers)
    worked = await _explain(paper, peers)
    formulas = await _typeset(pages.texts(paper, worked), peers)
    files = await asyncio.to_thread(pages.render, paper, formulas, worked)
    files["paper.json"] = papers.dumps(paper)
    return [
        File(name=name, media_type=_MEDIA_TYPES[PurePath(name).suffix], content=text.encode())
        for name, text in files.items()
    ]


async def export(paper: Paper, request: ExportPaperRequest, peers: AsyncClient) -> File:
    form = FORMATS.get(request.format)
    if form is None:
        raise invalid("format must be set to one that this assembler knows")
    if request.page_size not in PageSize.values():
        raise invalid("page_size is not one that this assembler knows")
    await _certify(paper, peers)
    us_letter = request.page_size == PAGE_SIZE_LETTER
    shown = await asyncio.to_thread(document.sheet, paper, us_letter=us_letter)
    if request.key or form.use is not Use.PRINT:
        worked = await _explain(paper, peers)
        shown = await asyncio.to_thread(document.with_key, shown, paper, worked)
    if form.use is Use.QUIZ:
        shown = document.with_marking(shown, await _markings(paper, request, peers))
    formulas = {} if form.use is Use.TABLE else await _typeset(document.texts(shown), peers)
    threads = _PDF_THREAD if request.format == EXPORT_FORMAT_PDF else None
    loop = asyncio.get_running_loop()
    content = await loop.run_in_executor(threads, form.write, shown, formulas)
    return File(name=form.file_name(request.key), media_type=form.media_type, content=content)


async def _markings(
    paper: Paper, request: ExportPaperRequest, peers: AsyncClient
) -> list[Typed | Choice]:
    # Canvas reads whatever is not a number as 0, and would mark it right.
    typed = marking.typed(paper.items, allow_zero=request.format != EXPORT_FORMAT_QTI)
    if request.all_choice:
        typed = [None] * len(typed)
    rows = [
        OptionsRow(statement=item.statement, unknowns=item.unknowns, seed=paper.seed)
        for item, box in zip(paper.items, typed, strict=True)
        if box is None
    ]
    results: list[OptionsResult] = []
    for some in chunks(rows, _OPTIONS_AT_ONCE):
        results += (await peers.algebra.MakeOptions(MakeOptionsRequest(rows=some))).results
    made, words = iter(results), LANGUAGES[paper.language]
    markings: list[Typed | Choice] = []
    for number, box in enumerate(typed, 1):
        if box:
            markings.append(box)
        elif (options := next(made)).error:
            raise Refused("ITEM_HAS_NO_OPTIONS", f"item {number} has no options: {options.error}")
        else:
            markings.append(marking.choice(options, words))
    return markings


async def _explain(paper: Paper, peers: AsyncClient) -> pages.Worked:
    rows = [steps.question(item) for item in paper.items]
    explained = (await peers.algebra.Explain(ExplainRequest(rows=rows))).solutions
    return {row.statement: found.steps for row, found in zip(rows, explained, strict=True)}


async def _typeset(texts: list[str], peers: AsyncClient) -> dict[str, Formula]:
    formulas: dict[str, Formula] = {}
    for some in chunks(texts, _TYPESET_AT_ONCE):
        typeset = await peers.algebra.Typeset(TypesetRequest(texts=some))
        formulas.update(zip(some, typeset.formulas, strict=True))
    return formulas


async def _certify(paper: Paper, peers: AsyncClient) -> None:
    """Refuse a paper with a false claim, and complete one that leaves claims out."""
    rules.check_size(len(paper.items))
    rules.check_language(paper.language)
    paper.language = paper.language or "en"
    judgements = (await peers.verifier.Verify(VerifyRequest(items=paper.items))).judgements
    if failed := papers.failures(paper.items, judgements):
        raise Refused("PAPER_NOT_CERTIFIED", f"the paper does not hold: {failed[0]}")
    for number, (item, judgement) in enumerate(zip(paper.items, judgements, strict=True), 1):
        if "{statement}" not in item.prompt:
            raise invalid(f"the prompt of item {number} has no {{statement}} in it")
        papers.take_findings(item, judgement)
