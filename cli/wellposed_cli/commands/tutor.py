"""`wellposed tutor`."""

import json
import sys
from typing import Annotated, Literal

from typer import Argument, Option

from wellposed_cli import options


def tutor(
    statement: Annotated[
        str, Argument(help="An equation, an inequality or a system, in quotes. LaTeX will do.")
    ],
    lang: Annotated[
        Literal["en", "zh"] | None, Option(help="The tutor's language, if not the learner's own.")
    ] = None,
    as_json: Annotated[
        bool, Option("--json", help='For each line in, print one line `{"stage", "text"}`.')
    ] = False,
    learner: Annotated[
        str | None,
        Option(metavar="ID", help="Act for this learner, who is added if new. Needs an admin."),
    ] = None,
    server: options.Server = None,
    data: options.Data = None,
) -> None:
    """Work through a problem with hints that never give the answer.

    Type a line of working, an answer, or words. It ends when the problem is solved, or at the end
    of the input. With `--data` or a server, the same command goes on where you stopped.

    Try: `wellposed tutor "3x + 5 = 26"`
    """
    from wellposed.client import Unreachable
    from wellposed.names import STAGE_NAMES
    from wellposed.v1.hint_pb2 import OpenDialogueRequest
    from wellposed_cli import learners
    from wellposed_cli.connect import connect

    with connect(("tutor",), server, data) as client:
        request = OpenDialogueRequest(statement=statement, language=lang or "")
        with client.converse(request, learners.headers(client, learner)) as conversation:
            if not as_json:
                print(f"  {conversation.dialogue.statement}\n")
                for turn in conversation.opening.history:
                    print(f"> {turn.said}\n{turn.reply.text}\n")
                print(conversation.opening.reply.text, flush=True)
            for line in learners.typed_lines(prompt=not as_json):
                reply = conversation.say(line)
                row = {"stage": STAGE_NAMES.get(reply.stage, ""), "text": reply.text}
                print(json.dumps(row, ensure_ascii=False) if as_json else reply.text, flush=True)
                if reply.unchecked and not sys.stdin.isatty():
                    # Nobody is there to send the line again, and the next builds on it.
                    raise Unreachable("verifier", "the tutor cannot check lines just now")
                if conversation.dialogue.credit and not as_json:
                    return
