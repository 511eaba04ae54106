"""`wellposed audit`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from wellposed_cli import exits, options


def audit(
    file: Annotated[
        Path,
        Argument(
            help="CSV or JSON Lines, with `statement`, and optionally `id`, `key`, `unknowns`."
        ),
    ],
    as_json: Annotated[bool, Option("--json", help="Print one JSON object for each row.")] = False,
    decimal_comma: Annotated[
        bool | None,
        Option(
            "--decimal-comma/--decimal-point",
            help="Whether 2,5 is one number or two. A file with semicolons may need to be told.",
            show_default=False,
        ),
    ] = None,
    server: options.Server = None,
) -> None:
    """Solve every problem of an existing bank, and check its keys.

    The report ends with the wrong keys. Exits with 1 if there is one.
    """
    from wellposed_cli.connect import connect
    from wellposed_cli.formats import bank_file
    from wellposed_cli.rows import audit_report, bank_audit

    bank = bank_file.read(file)
    with connect(("verifier",), server, None) as client:
        audited = bank_audit.run(client, bank, decimal_comma)
    if as_json:
        for row, result in audited:
            print(audit_report.as_json(row, result))
    else:
        print(audit_report.as_text(file, audited))
    if any("decimal mark" in result.key_reason + result.solved.detail for _, result in audited):
        exits.warn(f"{file}: to set the decimal mark, give --decimal-comma or --decimal-point")
    if not any(row.key.strip() for row in bank.rows):
        exits.warn(f"{file}: no row has a 'key', so the problems were only solved")
    if any(audit_report.is_wrong(result) for _, result in audited):
        raise Exit(exits.MATHEMATICS_SAYS_NO)
