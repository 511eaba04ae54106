"""Make a paper's file in another tool's format, from what a verifier has just certified."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from wellposed.client import AsyncClient
from wellposed.v1.assembler_pb2 import (
    EXPORT_FORMAT_PDF,
    EXPORT_FORMAT_QTI,
    PAGE_SIZE_LETTER,
    ExportPaperRequest,
    File,
    PageSize,
)
from wellposed.v1.options_pb2 import OptionsRow
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.formats.exports import FORMATS, Use, document, marking
from wellposed_assembler.formats.exports.marking import Choice, Typed
from wellposed_assembler.formats.wording import LANGUAGES
from wellposed_assembler.papers.rendering import certify, explain
from wellposed_runtime import verifier_calls
from wellposed_runtime.errors import Refused, invalid

# The largest key takes half of a pod's memory, so PDFs are made one at a time.
_PDF_THREAD = ThreadPoolExecutor(1, "pdf")


async def export(paper: Paper, request: ExportPaperRequest, peers: AsyncClient) -> File:
    form = FORMATS.get(request.format)
    if form is None:
        raise invalid("format must be set to one that this assembler knows")
    if request.page_size not in PageSize.values():
        raise invalid("page_size is not one that this assembler knows")
    await certify(paper, peers)
    us_letter = request.page_size == PAGE_SIZE_LETTER
    shown = await asyncio.to_thread(document.sheet, paper, us_letter=us_letter)
    if request.key or form.use is not Use.PRINT:
        worked = await explain(paper, peers)
        shown = await asyncio.to_thread(document.with_key, shown, paper, worked)
    if form.use is Use.QUIZ:
        shown = document.with_marking(shown, await _markings(paper, request, peers))
    texts = [] if form.use is Use.TABLE else document.texts(shown)
    formulas = await verifier_calls.typeset(peers, texts)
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
        OptionsRow(
            statement=item.statement, unknowns=item.unknowns, seed=paper.seed, allow=item.allow
        )
        for item, box in zip(paper.items, typed, strict=True)
        if box is None
    ]
    made, words = iter(await verifier_calls.make_options(peers, rows)), LANGUAGES[paper.language]
    markings: list[Typed | Choice] = []
    for number, box in enumerate(typed, 1):
        if box:
            markings.append(box)
        elif (options := next(made)).error:
            raise Refused("ITEM_HAS_NO_OPTIONS", f"item {number} has no options: {options.error}")
        else:
            markings.append(marking.choice(options, words))
    return markings
