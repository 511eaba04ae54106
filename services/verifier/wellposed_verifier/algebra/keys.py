"""Holds a bank's key against the solution set, and says what is wrong with it."""

import re
from dataclasses import dataclass
from typing import Final

from wellposed_verifier.algebra import spreadsheets
from wellposed_verifier.algebra.claims import Claim, read_claim
from wellposed_verifier.algebra.sets import spelled_set
from wellposed_verifier.algebra.solving import Solved
from wellposed_verifier.algebra.tokens import DecimalMark, UnreadableError
from wellposed_verifier.algebra.values import MisshapenError
from wellposed_verifier.kernel.answers import Answer, Interval, Point, same_set
from wellposed_verifier.kernel.limits import Budget, UndecidableError
from wellposed_verifier.kernel.real import compare, is_written
from wellposed_verifier.kernel.surd import Surd, rational

_MARKED: Final = re.compile(r"\d[.,]\d")


@dataclass(frozen=True, slots=True)
class Finding:
    ok: bool | None
    """None if the key cannot be read."""
    reason: str = ""
    read: str = ""
    notes: tuple[str, ...] = ()


def check_key(key: str, solved: Solved, mark: DecimalMark | None) -> Finding:
    """Check the key of a decided statement. With no `mark`, it must not matter which it is."""
    key = spreadsheets.unprotected(key.strip())
    if damage := spreadsheets.damage(key):
        return Finding(None, damage)
    finding = _check(key, solved, mark or DecimalMark.POINT)
    if mark is None and _MARKED.search(key):
        other = _check(key, solved, DecimalMark.COMMA)
        if other.read and other.read != finding.read:
            also = f"{finding.read} with a decimal point, and " if finding.read else ""
            reason = f"it reads as {also}{other.read} with a decimal comma: set the decimal mark"
            return Finding(None, reason)
    return finding


def _check(key: str, solved: Solved, mark: DecimalMark) -> Finding:
    try:
        claim = read_claim(key, solved.question, mark)
        fault = _fault(claim, solved)
    except MisshapenError as error:
        return Finding(False, str(error))
    except (UnreadableError, UndecidableError) as error:
        return Finding(None, str(error))
    read = spelled_set(claim.answers)
    if claim.stranger:
        slip = f"it names {claim.stranger}, but the unknown is {solved.question.names[0]}"
        if not fault:
            return Finding(None, slip, read, claim.notes)
        fault += f"; also, {slip}"
    if fault and spreadsheets.may_count_days(key):
        fault += "; it may be a date that a spreadsheet shows as a count of days"
    return Finding(not fault, fault, read, claim.notes)


def _fault(claim: Claim, solved: Solved) -> str:
    """Why the claim is wrong, or nothing if it is right."""
    claimed, answers = claim.answers, solved.answers
    if answers is None:
        return "" if claimed is None else "the system has infinitely many solutions"
    if claimed is None:
        if solved.verdict == "identity":
            return ""
        endless = any(isinstance(answer, Interval) for answer in answers)
        return "it does not say which numbers" if endless else "there are not infinitely many"
    if same_set(claimed, answers):
        return ""
    if not claimed:
        return "the statement has a solution"
    if is_rounded(claim, answers):
        return "it is only rounded, and not exact"
    if same_set(claimed + answers, answers):
        return "it is incomplete"
    solution = solved.analysis.solution
    for root in solution.discarded if solution else []:
        if is_written(root) and same_set([*claimed, root], claimed):
            return f"it keeps the extraneous root {root}"
    if answers and same_set(claimed + answers, claimed):
        return "it also has values that are not solutions"
    return "it is not the solution set" if answers else "the statement has no solution"


def is_rounded(claim: Claim, answers: list[Answer]) -> bool:
    """Whether the key would be right, but that some decimals are cut off or rounded."""
    claimed = claim.answers or []
    if not claim.decimals:
        return False
    units: dict[Surd, Surd] = {}
    for decimal in claim.decimals:
        whole, _, places = decimal.replace(",", "").partition(".")
        if places.isdigit():
            value = rational(int(whole + places), 10 ** len(places))
            units[value] = units[-value] = rational(1, 10 ** len(places))
    budget = Budget()
    near = [[_near(each, answer, units, budget) for answer in answers] for each in claimed]
    return all(map(any, near)) and all(map(any, zip(*near, strict=True)))


def _near(
    claimed: Answer | None, exact: Answer | None, units: dict[Surd, Surd], budget: Budget
) -> bool:
    """`units` has the value of each decimal's last place."""
    if isinstance(claimed, Point) and isinstance(exact, Point):
        return all(
            _near(c, e, units, budget) for c, e in zip(claimed.values, exact.values, strict=True)
        )
    if isinstance(claimed, Interval) and isinstance(exact, Interval):
        return (
            (claimed.low_closed, claimed.high_closed) == (exact.low_closed, exact.high_closed)
            and _near(claimed.low, exact.low, units, budget)
            and _near(claimed.high, exact.high, units, budget)
        )
    if isinstance(claimed, Point | Interval | None) or isinstance(exact, Point | Interval | None):
        return claimed is None and exact is None
    if isinstance(claimed, Surd) and claimed in units:
        low, high = claimed + -units[claimed], claimed + units[claimed]
        return compare(low, exact, budget) < 0 < compare(high, exact, budget)
    return compare(claimed, exact, budget) == 0
