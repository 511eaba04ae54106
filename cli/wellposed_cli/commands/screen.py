"""`wellposed screen`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from wellposed_cli import exits, options


def screen(
    problem: Annotated[str | None, Option(help="A statement, or prose.")] = None,
    answer: Annotated[
        str | None, Option(help="The final answer. Without it, the problem is solved.")
    ] = None,
    message: Annotated[str | None, Option(help="What the learner would be shown.")] = None,
    batch: Annotated[
        Path | None,
        Option(help="JSON Lines, with `id`, `problem`, `answer` and `message`. Prints JSON."),
    ] = None,
    server: options.Server = None,
) -> None:
    """Check that a hint does not give the answer away.

    Try: `wellposed screen --problem "2x + 1 = 9" --message "What is half of eight?"`

    Exits with 1 if the text of --message is stopped.
    """
    from wellposed_cli.connect import connect
    from wellposed_cli.formats import batch_file
    from wellposed_cli.rows import screen_rows

    alone = batch is None and problem is not None and message is not None
    if not (alone or (batch is not None and (problem, answer, message) == (None, None, None))):
        raise exits.BadInput("give either --batch, or both --problem and --message")
    rows: list[dict[str, Any] | str] = (
        batch_file.read_rows(batch)
        if batch
        else [{"problem": problem, "answer": answer, "message": message}]
    )
    if not rows:
        raise exits.BadInput(f"{batch}: the file has no rows")
    with connect(("verifier",), server, None) as client:
        replies = screen_rows.screen(client, rows)
        if batch:
            for reply in replies:
                print(json.dumps(reply))
            return
        (reply,) = replies
    if "error" in reply:
        raise exits.BadInput(reply["error"])
    if reply["leaks"]:
        print(f"Stopped: {reply['reason']}.")
        raise Exit(exits.MATHEMATICS_SAYS_NO)
    print("No leak found.")
