"""What a turn comes to. coaching.proto says what each field means."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Final

from wellposed_verifier.algebra.coaching.given import Given, Progress
from wellposed_verifier.algebra.coaching.lines import clauses_of
from wellposed_verifier.algebra.coaching.plans import plan_for
from wellposed_verifier.algebra.explaining import quadratics
from wellposed_verifier.algebra.explaining.moves import REFUSALS, Kind

_KEPT_LINES: Final = 5


class Finding(StrEnum):
    WORDS = auto()
    UNCLEAR = auto()
    SOLVED = auto()
    PARTLY_SOLVED = auto()
    RIGHT_LINE = auto()
    NO_CHANGE = auto()
    RIGHT_PIECE = auto()
    WRONG = auto()
    WRONG_PIECE = auto()


@dataclass(frozen=True, slots=True)
class Verdict:
    finding: Finding
    progress: Progress | None = None
    derived: bool = False
    is_value: bool = False
    mistake: str = ""
    place: str = ""
    part: int = 0
    line_number: int = 0
    suspect: tuple[str, str, str] | None = None
    """For `slips`: the line before, the wrong line, and what the next move would have given."""


def moved_on(given: Given, progress: Progress, line: str, focus: int, derived: bool) -> Verdict:
    """The verdict on a right line. If no method goes on from it, the line before is kept."""
    statement, *earlier = progress.lines
    lines = progress.lines
    if line != lines[-1]:
        lines = (statement, *earlier[1 - _KEPT_LINES :], line)
    clauses = clauses_of(line)
    method = progress.method
    if not method and quadratics.is_being_completed(given.problem.clauses, list(clauses)):
        method = Kind.COMPLETE_SQUARE
    reached = replace(
        progress, lines=lines, method=method, done=0, focus=focus * (len(clauses) > 1)
    )
    with suppress(*REFUSALS):
        finding = Finding.RIGHT_LINE if plan_for(given, reached) else Finding.SOLVED
        return Verdict(finding, reached, derived)
    return Verdict(Finding.RIGHT_LINE, None, derived)
