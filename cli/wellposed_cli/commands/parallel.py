"""`wellposed parallel`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from wellposed_cli import exits, options


def parallel(
    schemas: options.Schemas,
    file: Annotated[Path, Option(metavar="paper.json", help="The original paper.")],
    out: options.Out,
    seed: options.Seed = None,
    title: options.Title = "",
    lang: options.Lang = None,
    robust_first: options.RobustFirst = False,
    force: options.Force = False,
    limit: options.Limit = 100_000,
    exclude: options.Exclude = None,
    record: options.Record = None,
    ledger: options.Ledger = None,
    max_age: options.MaxAge = None,
    preview: options.Preview = False,
    server: options.Server = None,
    data: options.Data = None,
) -> None:
    """Make a second form of a paper: the same level and tags slot by slot, and no problem shared.

    It keeps the original's title and language unless given others. If a slot has no twin it
    writes nothing, names the slot, and exits with 1.
    """
    from wellposed import papers
    from wellposed.client.requests import PaperOptions
    from wellposed_cli import jobs
    from wellposed_cli.connect import addresses, connect
    from wellposed_cli.formats import paper_file
    from wellposed_cli.publishing.destination import Destination
    from wellposed_cli.publishing.single import publish

    original = paper_file.read(file)
    sources = [jobs.job_input(schema, limit) for schema in schemas]
    to = Destination(out, force, exclude or [], record, ledger or [], max_age, preview)
    to.check(has_store=bool(data or addresses(server).assembler))
    with connect(("generator", "assembler", "verifier"), server, data) as client:
        # What the form must not repeat is what the original prints, whatever its file claims.
        judgements = paper_file.judge(client, original)
        if failed := papers.failures(original.items, judgements):
            print(f"error: {file} does not hold:", *failed, sep="\n", file=sys.stderr)
            raise Exit(exits.MATHEMATICS_SAYS_NO)
        for item, judgement in zip(original.items, judgements, strict=True):
            papers.take_findings(item, judgement)
        request = PaperOptions(
            parallel_to=original,
            seed=seed,
            title=title,
            language=lang or "",
            robust_first=robust_first,
        )
        publish(client, sources, request, to)
