"""`wellposed grade`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from wellposed_cli import exits, options


def grade(
    key: Annotated[str | None, Option(help="The right answer.")] = None,
    response: Annotated[str | None, Option(help="What the learner typed.")] = None,
    batch: Annotated[
        Path | None,
        Option(
            help="JSON Lines, with `id`, `key` and `response`. A row's own `form`, `unknowns`, "
            "`locale` or `tolerance` wins over the flag."
        ),
    ] = None,
    form: Annotated[
        str | None, Option(help="`solved`, `lowest-terms`, `factored` or `expanded`.")
    ] = None,
    unknowns: Annotated[str | None, Option(help="In the order of a tuple: `x,y`.")] = None,
    locale: Annotated[str | None, Option(help="With `de`, 2,5 is two and a half.")] = None,
    tolerance: Annotated[str | None, Option(help="Such as `0.01` or `2%`.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the grade as JSON.")] = False,
    server: options.Server = None,
) -> None:
    """Grade typed answers as right, wrong or unclear, and show how they were read.

    Try: `wellposed grade --key "{-4, 4}" --response "x = ±4"`

    Exits with 0 whatever the grade.
    """
    from wellposed_cli.connect import connect
    from wellposed_cli.formats import batch_file
    from wellposed_cli.rows import grade_rows

    if (key is None, response is None) != (batch is not None,) * 2:
        raise exits.BadInput("give either --batch, or both --key and --response")
    flags = {"form": form, "unknowns": unknowns, "locale": locale, "tolerance": tolerance}
    defaults = {name: value for name, value in flags.items() if value is not None}
    grade_rows.fields({"key": "", "response": ""} | defaults)
    rows: list[dict[str, Any] | str] = (
        batch_file.read_rows(batch) if batch else [{"key": key, "response": response}]
    )
    if not rows:
        raise exits.BadInput(f"{batch}: the file has no rows")
    with connect(("verifier",), server, None) as client:
        for replies in grade_rows.replies(client, rows, defaults):
            reply = replies[0]
            if batch:
                print(grade_rows.as_json(replies), flush=True)
            elif "error" in reply:
                raise exits.BadInput(reply["error"])
            else:
                del reply["id"]
                print(json.dumps(reply) if as_json else grade_rows.as_text(reply))
