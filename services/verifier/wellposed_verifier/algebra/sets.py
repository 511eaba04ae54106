"""Puts sets of the kernel's numbers together, as the words "and" and "except" do."""

from typing import Final

from wellposed_verifier.kernel.answers import Answer, Interval, Point
from wellposed_verifier.kernel.limits import MAX_CHARACTERS, Budget
from wellposed_verifier.kernel.real import compare

EVERYTHING: Final = Interval(None, None)


def intersection(sets: list[list[Answer]], budget: Budget) -> list[Answer]:
    """What some sets of numbers and intervals all share.

    >>> from wellposed_verifier.kernel.answers import read_answers
    >>> sets = [read_answers(["(0, 2]", "[3, 5)"], 1), read_answers(["[2, 4)"], 1)]
    >>> print(*intersection(sets, Budget()))
    2 [3, 4)
    """
    found = sets[0]
    for other in sets[1:]:
        budget.spend(len(found) * len(other), 0)
        pairs = [_shared(_span(a), _span(b), budget) for a in found for b in other]
        found = [shared for shared in pairs if shared is not None]
    return found


def without(whole: list[Answer], removed: list[Answer], budget: Budget) -> list[Answer]:
    """What is left of a set when another is taken out."""
    return intersection([whole, *(_outside(_span(answer)) for answer in removed)], budget)


def spelled_set(answers: list[Answer] | None) -> str:
    """Say how a text was read. None is a set that is known only to be endless."""
    if answers is None:
        return "infinitely many"
    text = " or ".join(map(str, answers)) or "no solution"
    # A short power of a root can take megabytes to spell, which no batch's reply has room for.
    return text if len(text) <= MAX_CHARACTERS else f"{text[:MAX_CHARACTERS]}…"


def _span(answer: Answer) -> Interval:
    if isinstance(answer, Point):
        raise TypeError("a point is not on the number line")
    return answer if isinstance(answer, Interval) else Interval(answer, answer, True, True)


def _outside(span: Interval) -> list[Answer]:
    outside: list[Answer] = []
    if span.low is not None:
        outside.append(Interval(None, span.low, False, not span.low_closed))
    if span.high is not None:
        outside.append(Interval(span.high, None, not span.high_closed, False))
    return outside


def _shared(a: Interval, b: Interval, budget: Budget) -> Answer | None:
    left = a if b.low is None else b
    right = a if b.high is None else b
    # Of two equal ends, the open one is the tighter.
    if a.low is not None and b.low is not None:
        left = a if (compare(a.low, b.low, budget) or b.low_closed) > 0 else b
    if a.high is not None and b.high is not None:
        right = a if (compare(b.high, a.high, budget) or b.high_closed) > 0 else b
    low, high = left.low, right.high
    order = -1 if low is None or high is None else compare(low, high, budget)
    if order < 0:
        return Interval(low, high, left.low_closed, right.high_closed)
    return low if order == 0 and left.low_closed and right.high_closed else None
