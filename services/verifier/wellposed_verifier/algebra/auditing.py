"""The rows of the calls Solve and Audit."""

import logging
from collections.abc import Iterable
from typing import Final

from wellposed.v1.algebra_pb2 import (
    DECIMAL_MARK_COMMA,
    DECIMAL_MARK_UNSURE,
    AuditResponse,
    AuditResult,
    AuditRow,
    Problem,
    SolveResponse,
    SolveResult,
)
from wellposed.v1.item_pb2 import (
    VERDICT_ANSWER_MISMATCH,
    VERDICT_MALFORMED,
    VERDICT_UNDECIDABLE,
    VERDICT_WELL_POSED,
    Verdict,
)
from wellposed_verifier.algebra.keys import check_key
from wellposed_verifier.algebra.solving import Solved, solve
from wellposed_verifier.algebra.spreadsheets import unprotected
from wellposed_verifier.algebra.statements import translate
from wellposed_verifier.algebra.tokens import DecimalMark, UnreadableError
from wellposed_verifier.kernel.real import is_written

_log: Final = logging.getLogger(__name__)


def solve_all(problems: Iterable[Problem]) -> SolveResponse:
    """Solve each problem by itself. It blocks: call it off the event loop."""
    audited = audit_all(AuditRow(problem=problem) for problem in problems)
    return SolveResponse(results=[result.solved for result in audited.results])


def audit_all(rows: Iterable[AuditRow]) -> AuditResponse:
    """Check each row by itself. It blocks: call it off the event loop."""
    response = AuditResponse()
    for row in rows:
        result = response.results.add()
        try:
            _audit(row, result)
        except Exception:
            # A fault of ours must neither pass this row nor fail the rest of its batch.
            _log.exception("the audit failed on %r", row.problem.statement)
            result.Clear()
            result.solved.verdict = VERDICT_UNDECIDABLE
            result.solved.detail = "the verifier failed on this row"
        result.verdict = result.verdict or result.solved.verdict
    return response


def _audit(row: AuditRow, result: AuditResult) -> None:
    problem = row.problem
    mark = DecimalMark.COMMA if problem.decimal_mark == DECIMAL_MARK_COMMA else DecimalMark.POINT
    settled = None if problem.decimal_mark == DECIMAL_MARK_UNSURE else mark
    try:
        solved = solve(translate(unprotected(problem.statement), problem.unknowns, settled))
    except UnreadableError as error:
        result.solved.verdict, result.solved.detail = VERDICT_MALFORMED, str(error)
        return
    _describe(solved, result.solved)
    if not (solved.decided and row.key.strip()):
        return
    finding = check_key(row.key, solved, settled)
    result.key_read, result.key_reason = finding.read, finding.reason
    result.key_notes.extend(finding.notes)
    if finding.ok is not None:
        result.key_ok = finding.ok
    if finding.ok is False and result.solved.verdict == VERDICT_WELL_POSED:
        result.verdict = VERDICT_ANSWER_MISMATCH


def _describe(solved: Solved, result: SolveResult) -> None:
    translation = solved.translation
    result.verdict = Verdict.Value(f"VERDICT_{solved.verdict.upper().replace('-', '_')}")
    result.detail = solved.detail
    result.read = translation.restore(translation.strict)
    result.unknowns.extend(translation.letters)
    result.notes.extend(translation.notes)
    result.answers.extend(map(str, solved.answers or []))
    if solved.decided and (solution := solved.analysis.solution):
        certificate = result.certificate
        certificate.SetInParent()
        certificate.normal_form = translation.restore(solution.normal_form)
        if solution.discriminant is not None:
            certificate.discriminant = str(solution.discriminant)
        if solution.determinant is not None:
            certificate.determinant = str(solution.determinant)
        certificate.excluded_values.extend(map(str, filter(is_written, solution.excluded)))
        certificate.discarded_candidates.extend(map(str, filter(is_written, solution.discarded)))
