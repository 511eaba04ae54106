"""Statements and their answers, from text to verdict.

An input is a statement and its answers, one a line. If it starts with a zero byte, the rest
instead chooses a statement from the grammar, since few stray texts get past the parser.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

import atheris
import harness

from wellposed_cli.conformance import catalogue

with atheris.instrument_imports(include=["wellposed_verifier"]):
    from wellposed_verifier.kernel.analysis import classify
    from wellposed_verifier.kernel.answers import Answer, Interval, Point, same_set
    from wellposed_verifier.kernel.limits import Budget, MalformedError, UndecidableError
    from wellposed_verifier.kernel.number_line import holds
    from wellposed_verifier.kernel.parser import parse_statement
    from wellposed_verifier.kernel.real import ZERO, compare
    from wellposed_verifier.kernel.surd import rational
    from wellposed_verifier.kernel.tree import Statement
    from wellposed_verifier.kernel.verdicts import Judgement, Verdict, judge

ANYTHING = get_args(Verdict)
PROBES = [rational(n, 2) for n in (-7, -2, 0, 1, 2, 4, 9)]
LEAVES = ["x", "x", "2x", "x^2", "0", "1", "2", "3", "4", "9", "0.5", "y"]
FORMS = ["{} + {}", "{} - {}", "({})({})", "({})/({})", "(-({}))", "({})^2", "({})^3"]
FORMS += ["sqrt({})", "root(3, {})", "root(4, {})", "(|{}|)"]
SHAPES = ["{} = {}", "{} = {}", "{} < {}", "{} >= {}", "{} < {} <= {}", "{} = {}; {} = {}"]
SHAPES += ["{} > {} or {} <= {}", "{} > {} and {} <= {}"]


def filled(form: str, choices: Iterator[int], depth: int = 0) -> str:
    holes = []
    for _ in range(form.count("{}")):
        choice = next(choices, 0)
        if choice < 128 or depth == 4:
            holes.append(LEAVES[choice % len(LEAVES)])
        else:
            holes.append(filled(FORMS[choice % len(FORMS)], choices, depth + 1))
    return form.format(*holes)


def attempt(data: bytes) -> None:
    if data[:1] == b"\0":
        choices = iter(data[1:])
        text, key = filled(SHAPES[next(choices, 0) % len(SHAPES)], choices), []
    else:
        text, *key = data.decode(errors="replace").split("\n")
    try:
        statement = parse_statement(text)
    except MalformedError:
        assert judge(text, ["x"], key, "linear", ()).verdict == "malformed"
        return
    unknowns, family = statement.letters or ["x"], classify(statement) or "linear"

    def judged(text: str, key: list[str]) -> Judgement:
        judgement = judge(text, unknowns, key, family, ANYTHING)
        assert bool(judgement.detail) == (judgement.verdict != "well-posed")
        return judgement

    first = judged(text, key)
    solution = first.analysis.solution
    if solution is None or solution.dependent:
        assert first.verdict != "well-posed" and not first.answers
        return
    with suppress(UndecidableError):
        check_by_substituting(text, statement, solution.answers)
    if first.analysis.kind is None:
        return

    # The spaces keep the kernel from its short cuts, so it reads and compares every value.
    again = judged(text.replace("=", "= ", 1)[:2000], [f"{answer} " for answer in first.answers])
    assert again.verdict == "well-posed" or "past the limit" in again.detail, again
    assert facts(again) == facts(first) or len(text) == 2000
    if first.answers:
        assert judged(text, first.answers[1:]).verdict != "well-posed"
    if not statement.joiner and statement.relations[0].signs == ["="]:
        swapped = judged("=".join(reversed(text.split("="))), []).analysis
        if swapped.solution:
            assert swapped.fingerprint == first.analysis.fingerprint
            with suppress(UndecidableError):
                assert same_set(swapped.solution.answers, solution.answers)


def facts(judgement: Judgement) -> object:
    analysis = judgement.analysis
    assert analysis.solution
    return judgement.answers, analysis.fingerprint, analysis.robust, analysis.solution.normal_form


def check_by_substituting(text: str, statement: Statement, answers: list[Answer]) -> None:
    """Evaluating the statement as it is written is what defines a solution."""
    budget = Budget()
    if len(statement.letters) > 1:
        for point in answers:
            assert isinstance(point, Point)
            for letter, value in zip(statement.letters, point.values, strict=True):
                text = re.sub(f"(?<![A-Za-z]){letter}(?![A-Za-z])", f"({value})", text)
            with suppress(MalformedError):  # The text can grow past a limit.
                assert holds(parse_statement(text), ZERO, budget)
        return
    runs = [x if isinstance(x, Interval) else Interval(x, x, True, True) for x in answers]
    ends = [end for run in runs for end in (run.low, run.high) if end is not None]
    for x in [*PROBES, *ends]:
        inside = any(
            (run.low is None or compare(run.low, x, budget) < run.low_closed)
            and (run.high is None or compare(x, run.high, budget) < run.high_closed)
            for run in runs
        )
        assert inside == bool(holds(statement, x, budget)), (text, str(x))


def seeds() -> Iterator[bytes]:
    for case in catalogue.load():
        if len(case.item.statement) < 100:
            yield "\n".join([case.item.statement, *case.item.answers]).encode()
    for number in range(len(SHAPES) * len(FORMS)):
        yield bytes([0, number, 128 + number, 132, 0, number, 0, 128 + 3 * number % 128, 7])


if __name__ == "__main__":
    harness.run("statement", attempt, seeds())
