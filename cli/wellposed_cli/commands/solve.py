"""`wellposed solve`."""

import sys
from typing import Annotated

from typer import Argument, Exit, Option

from wellposed_cli import exits, options


def solve(
    statement: Annotated[
        str, Argument(help="An equation, an inequality or a system, in quotes. LaTeX will do.")
    ],
    decimal_comma: Annotated[
        bool, Option("--decimal-comma", help="Read 2,5 as two and a half.")
    ] = False,
    server: options.Server = None,
) -> None:
    """Solve a statement exactly, and show how it was read and the steps to the answer.

    Try: `wellposed solve "x^2 - 5x + 6 = 0"`

    Exits with 1 if the verifier cannot decide it.
    """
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
