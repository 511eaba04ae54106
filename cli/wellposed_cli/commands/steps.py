"""`wellposed steps`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from wellposed_cli import exits, options


def steps(
    lines: Annotated[
        list[str] | None,
        Argument(help="The problem, and then each line of working.", show_default=False),
    ] = None,
    batch: Annotated[
        Path | None,
        Option(help="JSON Lines, with `lines` and optionally `id`. Prints JSON for each row."),
    ] = None,
    server: options.Server = None,
) -> None:
    """Find the first wrong line in some working, and name the mistake.

    Exits with 1 if a line given as an argument is wrong. If one begins with a minus sign, put --
    before the first.
    """
    from wellposed_cli.connect import connect
    from wellposed_cli.formats import batch_file
    from wellposed_cli.rows import working_rows

    if bool(lines) == (batch is not None):
        raise exits.BadInput("give either the lines of working, or --batch FILE")
    rows = batch_file.read_rows(batch) if batch else [{"lines": lines}]
    if not rows:
        raise exits.BadInput(f"{batch}: the file has no rows")
    with connect(("verifier",), server, None) as client:
        replies = working_rows.check(client, rows)
        if not lines:
            for reply in replies:
                print(json.dumps(reply))
            return
        (reply,) = replies
    if "error" in reply:
        raise exits.BadInput(reply["error"])
    print(working_rows.as_text(lines, reply))
    if reply["first_error"] is not None:
        raise Exit(exits.MATHEMATICS_SAYS_NO)
