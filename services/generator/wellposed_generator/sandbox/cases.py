"""Tests code on many cases. Each has a process of its own, which never sees what is expected."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Final

from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.sandbox.running import Program, Sandbox
from wellposed_generator.sandbox.workspace import Files

COMPARATORS: Final = ("exact", "number", "fraction", "float_rel")
MOST_CASES: Final = 50
_SECONDS_FOR_ALL: Final = 60
_LONGEST_SHOWN: Final = 500
_LONGEST_NUMBER: Final = 4000
# The exponent is short, since 1e999999999 would take for ever to write out.
_DECIMAL: Final = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
_FRACTION: Final = re.compile(r"[-+]?[0-9]+/0*[1-9][0-9]*")


@dataclass(frozen=True)
class Case:
    expected: str
    call: str = ""
    stdin: str = ""
    comparator: str = "exact"
    tolerance: float = 1e-6


@dataclass(frozen=True)
class Result:
    passed: bool
    actual: str = ""
    error: str = ""


async def run(
    sandbox: Sandbox, program: Program, cases: Sequence[Case], files: Files
) -> list[Result]:
    """Each case starts from the same files, and what it does to them is dropped."""
    for n, case in enumerate(cases, 1):
        if not matches(case, case.expected):
            message = f"case {n} expects a value that {case.comparator} cannot read"
            raise ToolRefused("bad_arguments", message)
    deadline = time.monotonic() + _SECONDS_FOR_ALL
    late = Result(False, error=f"not run: all the cases together have {_SECONDS_FOR_ALL} s")
    return [
        await _one(sandbox, program, case, files) if time.monotonic() < deadline else late
        for case in cases
    ]


def matches(case: Case, actual: str) -> bool:
    """
    >>> [matches(Case("0.5", comparator=each), "1/2") for each in COMPARATORS]
    [False, False, True, True]
    """
    if case.comparator == "exact":
        return actual.strip() == case.expected.strip()
    found, expected = (_value(each.strip(), case.comparator) for each in (actual, case.expected))
    if found is None or expected is None:
        return False
    tolerance = Fraction(case.tolerance) if case.comparator == "float_rel" else 0
    return abs(found - expected) <= tolerance * max(abs(found), abs(expected))


def _value(text: str, comparator: str) -> Fraction | None:
    if len(text) > _LONGEST_NUMBER:
        return None
    readable = _DECIMAL.fullmatch(text) or (comparator != "number" and _FRACTION.fullmatch(text))
    return Fraction(text) if readable else None


async def _one(sandbox: Sandbox, program: Program, case: Case, files: Files) -> Result:
    try:
        done = await sandbox.run(replace(program, call=case.call, stdin=case.stdin), files)
    except ToolRefused as refusal:
        if refusal.code != "timeout":
            raise
        return Result(False, error=f"timeout: {refusal}")
    shown = done.stdout.strip()[:_LONGEST_SHOWN]
    if done.exit_code:
        last = done.stderr.strip().rpartition("\n")[2][:_LONGEST_SHOWN]
        return Result(False, shown, f"exit code {done.exit_code}: {last}")
    return Result(matches(case, done.stdout), shown)
