"""`wellposed check`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from wellposed_cli import exits, options


def check(
    schema: Annotated[
        str, Option(metavar="FILE|NAME", help="A .kiln file, or a bundled schema: `quadratic`.")
    ],
    as_json: Annotated[bool, Option("--json", help="Print the counts as JSON.")] = False,
    dump: Annotated[
        Path | None,
        Option(metavar="FILE", dir_okay=False, help="Write the pool here, one JSON item a line."),
    ] = None,
    limit: options.Limit = 100_000,
    server: options.Server = None,
    data: options.Data = None,
) -> None:
    """Certify every problem that a schema makes, and report what is left.

    Exits with 1 if nothing is.
    """
    from wellposed_cli import jobs, pool_report
    from wellposed_cli.connect import connect

    source = jobs.job_input(schema, limit)
    if dump and dump.resolve() == Path(schema).resolve():
        raise exits.BadInput(f"{dump} is the schema itself; dump to another file")
    with connect(("generator", "assembler") if dump else ("generator",), server, data) as client:
        job = jobs.run(client, source)
        if dump:
            pool_report.dump(client, job.pool, dump)
    print(pool_report.as_json(job.report) if as_json else pool_report.as_text(job))
    if not job.report.unique:
        raise Exit(exits.MATHEMATICS_SAYS_NO)
