"""Run the suite against a target, and collect what fails."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

import grpc

from wellposed.client import Unreachable, WellposedError
from wellposed.names import FAMILY_NAMES
from wellposed_cli.conformance import calls
from wellposed_cli.conformance.catalogue import Case, Fields
from wellposed_cli.conformance.comparison import Difference, compare, fields_of, is_supported
from wellposed_cli.conformance.target import CallFailed, Target

_DESCRIBE = "Describe gives the verifier's name, the specification's version and its families."
_NO_ANSWER = (
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.DEADLINE_EXCEEDED,
    grpc.StatusCode.CANCELLED,
)
_NO_ENTRY = (grpc.StatusCode.UNAUTHENTICATED, grpc.StatusCode.PERMISSION_DENIED)


@dataclass(frozen=True)
class Failure:
    id: str
    fault: str
    note: str
    differences: list[Difference]
    case: Case | None = None


@dataclass
class Outcome:
    verifier: str = ""
    families: list[str] = field(default_factory=list)
    passed: int = 0
    # Of the cases that passed, those whose item declares a family that the verifier does not.
    unsupported: int = 0
    failures: list[Failure] = field(default_factory=list)
    not_run: int = 0

    @property
    def conforms(self) -> bool:
        return not self.failures


@dataclass(frozen=True)
class _Check:
    id: str
    fault: str
    note: str
    run: Callable[[], Iterable[Difference]]
    case: Case | None = None


def run(target: Target, cases: Sequence[Case]) -> Outcome:
    """Raises WellposedError if the target cannot be reached at the start, or refuses the caller."""
    outcome = Outcome(not_run=len(cases) + len(calls.RULES))
    try:
        description = target.describe()
    except WellposedError as error:
        unimplemented = error.reason == "UNIMPLEMENTED"
        if error.code in _NO_ENTRY or (isinstance(error, Unreachable) and not unimplemented):
            raise
        got = error.reason if unimplemented else f"{error.code.name}: {error}"
        found = [Difference("call", "OK", got)]
    else:
        outcome.verifier = description.verifier
        outcome.families = [
            name for family, name in FAMILY_NAMES.items() if family in description.families
        ]
        found = list(calls.check_description(description))
    if found:
        outcome.failures.append(Failure("calls/describe", "calls", _DESCRIBE, found))
        return outcome
    outcome.passed += 1

    alone: list[tuple[Case, Fields]] = []

    def judge(case: Case) -> list[Difference]:
        # One call for each case, so that a crash is laid to the case that caused it.
        got = fields_of(target.verify([case.item]).judgements[0])
        alone.append((case, got))
        return compare(case, outcome.families, got)

    checks = [_Check(case.id, case.fault, case.note, partial(judge, case), case) for case in cases]
    checks += [
        _Check(rule.id, "calls", rule.note, partial(rule.check, target, description, alone))
        for rule in calls.RULES
    ]
    for check in checks:
        outcome.not_run -= 1
        found, alive = _attempt(check, target)
        if found:
            outcome.failures.append(Failure(check.id, check.fault, check.note, found, check.case))
        else:
            outcome.passed += 1
            outcome.unsupported += bool(
                check.case and not is_supported(check.case, outcome.families)
            )
        if not alive:
            break
    return outcome


def _attempt(check: _Check, target: Target) -> tuple[list[Difference], bool]:
    """What the check found, and whether the target is there for another."""
    try:
        return list(check.run()), True
    except CallFailed as failed:
        found = [Difference("call", "the specified response", str(failed))]
        return found, failed.code not in _NO_ANSWER or _comes_back(target)


def _comes_back(target: Target) -> bool:
    try:
        target.describe()
    except WellposedError:
        return False
    return True
