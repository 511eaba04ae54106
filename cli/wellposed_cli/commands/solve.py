"""`wellposed solve`."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from wellposed_cli import exits, options

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def solve(
    statement: Annotated[
        str, Argument(help="An equation, an inequality or a system, in quotes. LaTeX will do.")
    ],
    decimal_comma: Annotated[
        bool, Option("--decimal-comma", help="Read 2,5 as two and a half.")
    ] = False,
    with_model: Annotated[
        bool,
        Option("--with-model", help="Ask a language model, in any words. Nothing is certified."),
    ] = False,
    no_code: Annotated[bool, Option("--no-code", help="The model may not run code.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print the model's result as JSON.")] = False,
    data: options.Data = None,
    server: options.Server = None,
) -> None:
    """Solve a statement exactly, and show how it was read and the steps to the answer.

    Try: `wellposed solve "x^2 - 5x + 6 = 0"`

    Exits with 1 if the verifier cannot decide it, or the model gives no answer.
    """
    if with_model and decimal_comma:
        raise exits.BadInput("--decimal-comma is for the verifier, and not for --with-model")
    if with_model:
        _by_model(statement, no_code, as_json, data, server)
    elif no_code or as_json or data:
        raise exits.BadInput("--no-code, --json and --data need --with-model")
    else:
        _exactly(statement, decimal_comma, server)


def _by_model(
    problem: str, no_code: bool, as_json: bool, data: Path | None, server: str | None
) -> None:
    from wellposed.v1 import chain_pb2 as pb
    from wellposed_cli.connect import connect

    with connect(("generator", "verifier"), server, data) as client:
        request = pb.CreateSolveTaskRequest(problem=problem, without_code=no_code)
        task = client.chain.CreateSolveTask(request).task
        for update in client.chain.WatchSolveTask(pb.WatchSolveTaskRequest(name=task.name)):
            task = update.task
        calls = client.chain.ListToolCalls(pb.ListToolCallsRequest(task=task.name)).calls
    if not task.HasField("answer"):
        print(f"error: {task.error_message}", file=sys.stderr)
        gave_up = task.error_reason == "NO_ANSWER"
        raise Exit(exits.MATHEMATICS_SAYS_NO if gave_up else exits.SERVICE_FAULT)
    answer = task.answer
    if as_json:
        fields = ("answer_type", "final_answer", "explanation", "extracted")
        print(json.dumps({name: getattr(answer, name) for name in fields} | {"task": task.name}))
        return
    used = (f"{call.request.name} ({call.response.error or 'ok'})" for call in calls)
    source = "taken from its text, since it committed none" if answer.extracted else "committed"
    lines = [
        f"Answer:   {answer.final_answer} ({answer.answer_type})",
        f"Note:     This is a model's answer, {source}. It is not certified.",
        f"Tools:    {', '.join(used) or 'none'}",
        *(["", answer.explanation] if answer.explanation else []),
    ]
    # A model's text must not be able to steer the terminal.
    print(_CONTROLS.sub("", "\n".join(lines)))


def _exactly(statement: str, decimal_comma: bool, server: str | None) -> None:
    from wellposed.v1.algebra_pb2 import DECIMAL_MARK_COMMA, Problem, SolveRequest
    from wellposed.v1.explaining_pb2 import ExplainRequest, ExplainRow
    from wellposed.v1.item_pb2 import VERDICT_MALFORMED
    from wellposed_cli import solution_text
    from wellposed_cli.connect import connect

    problem = Problem(statement=statement)
    if decimal_comma:
        problem.decimal_mark = DECIMAL_MARK_COMMA
    with connect(("verifier",), server, None) as client:
        (solved,) = client.algebra.Solve(SolveRequest(problems=[problem])).results
        row = ExplainRow(statement=statement, typed=True, decimal_comma=decimal_comma)
        (worked,) = client.algebra.Explain(ExplainRequest(rows=[row])).solutions
    if solved.read:
        print(f"Read as:  {solved.read}", *(f"Note:     {n}" for n in solved.notes), sep="\n")
    if solved.verdict == VERDICT_MALFORMED:
        raise exits.BadInput(f"the statement is malformed: {solved.detail}")
    if not solution_text.is_decided(solved):
        print(f"error: the statement is undecidable: {solved.detail}", file=sys.stderr)
        raise Exit(exits.MATHEMATICS_SAYS_NO)
    print(f"Solution: {solution_text.solutions(solved)}")
    if steps := list(solution_text.steps(worked)):
        print("", *steps, sep="\n")
    if facts := list(solution_text.facts(solved)):
        print("", *facts, sep="\n")
