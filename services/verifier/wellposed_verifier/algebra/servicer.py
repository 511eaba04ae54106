"""AlgebraService, and the plain functions behind it."""

import asyncio
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

import grpc

from wellposed.v1.algebra_pb2 import (
    DECIMAL_MARK_COMMA,
    DECIMAL_MARK_UNSURE,
    AuditRequest,
    AuditResponse,
    AuditResult,
    AuditRow,
    Problem,
    SolveRequest,
    SolveResponse,
    SolveResult,
    TypesetRequest,
    TypesetResponse,
)
from wellposed.v1.algebra_pb2_grpc import AlgebraServiceServicer
from wellposed.v1.coaching_pb2 import (
    CoachRequest,
    CoachResponse,
    MakeTwinsRequest,
    MakeTwinsResponse,
    OpenProblemRequest,
    OpenProblemResponse,
)
from wellposed.v1.explaining_pb2 import ExplainRequest, ExplainResponse
from wellposed.v1.grading_pb2 import GradeRequest, GradeResponse
from wellposed.v1.item_pb2 import (
    VERDICT_ANSWER_MISMATCH,
    VERDICT_MALFORMED,
    VERDICT_UNDECIDABLE,
    VERDICT_WELL_POSED,
    Verdict,
)
from wellposed.v1.options_pb2 import MakeOptionsRequest, MakeOptionsResponse
from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenHintResponse
from wellposed.v1.tool_pb2 import (
    CallToolRequest,
    CallToolResponse,
    ListToolsRequest,
    ListToolsResponse,
)
from wellposed.v1.working_pb2 import CheckWorkingRequest, CheckWorkingResponse
from wellposed_verifier.algebra.spreadsheets import unprotected
from wellposed_verifier.algebra.statements import translate
from wellposed_verifier.algebra.tokens import DecimalMark, UnreadableError
from wellposed_verifier.algebra.typeset import typeset
from wellposed_verifier.batches import refuse_too_many
from wellposed_verifier.kernel.limits import MalformedError
from wellposed_verifier.kernel.real import is_written

if TYPE_CHECKING:
    from wellposed_verifier.algebra.solving import Solved

_log: Final = logging.getLogger(__name__)


class Algebra(AlgebraServiceServicer):
    """`AlgebraService`, for a grpc.aio server."""

    async def Typeset(
        self, request: TypesetRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> TypesetResponse:
        await refuse_too_many(len(request.texts), context)
        return await asyncio.to_thread(typeset_all, request.texts)

    async def Solve(
        self, request: SolveRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> SolveResponse:
        await refuse_too_many(len(request.problems), context)
        return await asyncio.to_thread(solve_all, request.problems)

    async def Audit(
        self, request: AuditRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> AuditResponse:
        await refuse_too_many(len(request.rows), context)
        return await asyncio.to_thread(audit_all, request.rows)

    # These load when first called, since every short command starts this service.
    async def Grade(
        self, request: GradeRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> GradeResponse:
        from wellposed_verifier.algebra.grading.call import grade

        return await grade(request, context)

    async def CheckWorking(
        self, request: CheckWorkingRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> CheckWorkingResponse:
        from wellposed_verifier.algebra.working.call import check_working

        return await check_working(request, context)

    async def Explain(
        self, request: ExplainRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> ExplainResponse:
        from wellposed_verifier.algebra.explaining.call import explain

        return await explain(request, context)

    async def MakeOptions(
        self, request: MakeOptionsRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> MakeOptionsResponse:
        from wellposed_verifier.algebra.options.call import make_options

        return await make_options(request, context)

    async def ScreenHint(
        self, request: ScreenHintRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> ScreenHintResponse:
        from wellposed_verifier.algebra.screening.call import screen_hint

        return await screen_hint(request, context)

    async def OpenProblem(
        self, request: OpenProblemRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> OpenProblemResponse:
        from wellposed_verifier.algebra.coaching.call import open_problem

        return await open_problem(request, context)

    async def Coach(
        self, request: CoachRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> CoachResponse:
        from wellposed_verifier.algebra.coaching.call import coach

        return await coach(request, context)

    async def MakeTwins(
        self, request: MakeTwinsRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> MakeTwinsResponse:
        from wellposed_verifier.algebra.coaching.call import make_twins

        return await make_twins(request, context)

    async def CallTool(
        self, request: CallToolRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> CallToolResponse:
        from wellposed_verifier.algebra.tools.call import call_tool

        return await call_tool(request)

    async def ListTools(
        self, request: ListToolsRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> ListToolsResponse:
        from wellposed_verifier.algebra.tools.call import list_tools

        return list_tools()


def typeset_all(texts: Sequence[str]) -> TypesetResponse:
    """Render each text, or say why it cannot be read. It blocks: call it off the event loop."""
    response = TypesetResponse()
    for text in texts:
        try:
            rendering = typeset(text)
        except MalformedError as error:
            response.formulas.add(error=str(error))
        else:
            response.formulas.add(mathml=rendering.mathml, latex=rendering.latex)
    return response


def solve_all(problems: Sequence[Problem]) -> SolveResponse:
    """Solve each problem by itself. It blocks: call it off the event loop."""
    audited = audit_all([AuditRow(problem=problem) for problem in problems])
    return SolveResponse(results=[result.solved for result in audited.results])


def audit_all(rows: Sequence[AuditRow]) -> AuditResponse:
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
    from wellposed_verifier.algebra.keys import check_key
    from wellposed_verifier.algebra.solving import solve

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


def _describe(solved: "Solved", result: SolveResult) -> None:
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
