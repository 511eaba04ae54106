"""Tells a teacher why there is no class set, whom that concerns, and what would help."""

from collections.abc import Sequence

from wellposed.v1.class_set_pb2 import CreateClassSetRequest
from wellposed.v1.paper_pb2 import Shortfall
from wellposed_assembler.class_sets.rules import name_of
from wellposed_assembler.papers.rules import shortfall_of
from wellposed_assembler.selection import Gap
from wellposed_runtime.errors import Refused

_REASON = "NO_SUCH_CLASS_SET"
# A status's message is cut at 1,000 bytes, and the way forward comes last.
_GAPS_TOLD = 2
_NAMES_TOLD = 3
_NAME_LENGTH = 30
_WAYS = "Ask for fewer items or other levels, or add a schema"


def for_the_class(request: CreateClassSetRequest, gaps: Sequence[Gap]) -> Refused:
    advice = f"{_WAYS}."
    if any(gap.taken_by_ledger for gap in gaps) and len(request.pupils) > 1:
        advice += (
            " A ledger of the whole class rules out for every pupil what any of them has had;"
            " with a ledger for each pupil in its place, a pool lasts far longer."
        )
    return Refused(
        _REASON, _lines("No pupil can have a sheet.", gaps, advice), [shortfall_of(gaps)]
    )


def for_pupils(
    request: CreateClassSetRequest, numbers: Sequence[int], gaps: Sequence[Gap]
) -> Refused:
    """The gaps are those of the first of these pupils."""
    first, *others = numbers
    opening = f"Too few new items are left for {_names(request, [first])}."
    advice = f"{_WAYS}, or let old items come again with a maximum age for the ledgers."
    if others:
        advice = f"The same goes for {_names(request, others)}.\n{advice}"
    message = _lines(opening, gaps, advice)
    return Refused(_REASON, message, [shortfall_of(gaps)], pupil=request.pupils[first].pupil)


def for_no_common_outline(request: CreateClassSetRequest, numbers: Sequence[int]) -> Refused:
    message = (
        "Each pupil could have a sheet, but not with the same levels and schemas: too little that "
        f"is alike is left for {_names(request, numbers)}.\n"
        "Ask for fewer items, add a schema, or give these pupils sets of their own."
    )
    return Refused(_REASON, message, [Shortfall()])


def _lines(opening: str, gaps: Sequence[Gap], advice: str) -> str:
    return "\n".join([opening, *(gap.message for gap in gaps[:_GAPS_TOLD]), advice])


def _names(request: CreateClassSetRequest, numbers: Sequence[int]) -> str:
    names = [f'"{_short(name_of(request.pupils[n]))}"' for n in numbers[:_NAMES_TOLD]]
    if more := len(numbers) - len(names):
        names.append(f"{more} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _short(name: str) -> str:
    return name if len(name) <= 2 * _NAME_LENGTH else f"{name[:_NAME_LENGTH]}…"
