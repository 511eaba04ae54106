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

    Shows samples of each level, and the values behind each kind of rejection. Exits with 1 if
    nothing is left.
    """
    from wellposed_cli import jobs, pool_report
    from wellposed_cli.connect import addresses, connect

    source = jobs.job_input(schema, limit)
    if dump and dump.resolve() == Path(schema).resolve():
        raise exits.BadInput(f"{dump} is the schema itself; dump to another file")
    remote = addresses(server)
    # Samples come from the assembler, and are not worth failing for if only a generator is given.
    with_samples = not as_json and bool(remote.assembler or not remote.generator)
    needs = ("generator", "assembler") if dump or with_samples else ("generator",)
    with connect(needs, server, data) as client:
        job = jobs.run(client, source)
        if dump:
            pool_report.dump(client, job.pool, dump)
        if as_json:
            print(pool_report.as_json(job.report))
        else:
            samples = pool_report.samples(client, job) if with_samples else []
            print(pool_report.as_text(job, samples, pool_report.rejected_values(client, job)))
    if not job.report.unique:
        raise Exit(exits.MATHEMATICS_SAYS_NO)
