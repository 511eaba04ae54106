"""`wellposed gen`."""

import re
import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from wellposed_cli import options
from wellposed_cli.exits import BadInput

_CLASS = "A different sheet for each pupil"


def gen(
    schemas: options.Schemas,
    out: options.Out,
    count: Annotated[int | None, Option(metavar="N", help="N problems, of any levels.")] = None,
    levels: Annotated[
        str | None,
        Option(metavar="1:2,2:3", help="So many problems of each level, from 1 (easiest) to 5."),
    ] = None,
    seed: options.Seed = None,
    cap: Annotated[
        list[str] | None,
        Option(
            metavar="TAG:N",
            help="At most N problems with this tag, in place of the schema's cap. May repeat.",
        ),
    ] = None,
    title: options.Title = "",
    lang: options.Lang = options.Language.EN,
    robust_first: options.RobustFirst = False,
    force: options.Force = False,
    limit: options.Limit = 100_000,
    copies: Annotated[
        int | None,
        Option(metavar="N", help="N equally hard sheets, without names.", rich_help_panel=_CLASS),
    ] = None,
    roster: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            dir_okay=False,
            help="An equally hard sheet for each name in this list or CSV file.",
            rich_help_panel=_CLASS,
        ),
    ] = None,
    pupil_ledgers: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Give each pupil of the roster a stored ledger, `NAME/` and their ID or name, so "
            "that none meets a problem twice. Needs `--data` or a server.",
            rich_help_panel=_CLASS,
        ),
    ] = None,
    exclude: options.Exclude = None,
    record: options.Record = None,
    ledger: options.Ledger = None,
    max_age: options.MaxAge = None,
    preview: options.Preview = False,
    server: options.Server = None,
    data: options.Data = None,
) -> None:
    """Make a worksheet and its answer key.

    Writes worksheet.html, answers.html, worksheet.md and paper.json. If no paper meets the
    request it writes nothing, says what is short, and exits with 1.

    With `--copies` or `--roster` it writes those files for each pupil, in DIR/1/, DIR/2/ and so
    on, and all the sheets as DIR/worksheets.html, with one key in DIR/answers.html.

    Example: `wellposed gen --schema quadratic --levels 1:2,2:3,3:3,4:2 --out week1`
    """
    from wellposed.client.requests import PaperOptions
    from wellposed_cli import jobs
    from wellposed_cli.connect import addresses, connect
    from wellposed_cli.publishing import class_set
    from wellposed_cli.publishing.destination import Destination
    from wellposed_cli.publishing.single import publish

    request = PaperOptions(seed=seed, title=title, language=lang or "", robust_first=robust_first)
    request["caps"] = _pairs("--cap", cap or [], "TAG:N, such as zero-root:0")
    if count is not None and levels is None:
        if not 1 <= count <= 1000:
            raise BadInput(f"--count: a paper holds 1 to 1,000 items, not {count:,}")
        request["count"] = count
    elif levels is not None and count is None:
        request["levels"] = _levels(levels)
    else:
        raise BadInput("give either --count N or --levels 1:2,2:3")
    if roster and copies is not None:
        raise BadInput("give either --copies N or --roster FILE")
    if pupil_ledgers is not None and not (roster and pupil_ledgers.strip("/ ")):
        raise BadInput("--pupil-ledgers needs a name, such as the class's, and --roster")
    sources = [jobs.job_input(schema, limit) for schema in schemas]
    to = Destination(
        out, force, exclude or [], record, ledger or [], max_age, preview, pupil_ledgers
    )
    pupils = []
    if roster:
        pupils = class_set.from_roster(roster, to)
    elif copies is not None:
        pupils = class_set.numbered(copies)
    to = replace(to, sheets=len(pupils))
    to.check(has_store=bool(data or addresses(server).assembler))
    with connect(("generator", "assembler"), server, data) as client:
        if pupils:
            class_set.publish(client, sources, request, pupils, to)
        else:
            publish(client, sources, request, to)


def _levels(text: str) -> dict[int, int]:
    parts = re.split("[,;、]", unicodedata.normalize("NFKC", text).strip(" ,"))
    quotas = _pairs("--levels", parts, "LEVEL:N, such as 1:2,2:3")
    for level in quotas:
        if level not in ("1", "2", "3", "4", "5"):
            raise BadInput(f"--levels: there is no level {level}; levels are 1 to 5")
    return {int(level): count for level, count in quotas.items()}


def _pairs(flag: str, parts: list[str], expected: str) -> dict[str, int]:
    pairs: dict[str, int] = {}
    for part in parts:
        match = re.fullmatch(r"\s*(\S.*?)\s*[:：]\s*(\d{1,9})\s*", part)
        if not match:
            raise BadInput(f"{flag}: cannot read {part!r}; expected {expected}")
        if match[1] in pairs:
            raise BadInput(f"{flag}: {match[1]} is given twice")
        pairs[match[1]] = int(match[2])
    return pairs
