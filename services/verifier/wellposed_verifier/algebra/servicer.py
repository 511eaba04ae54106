"""AlgebraService. The work of each call is in a module or a package of its own."""

from collections.abc import Iterable
from typing import Any

import grpc

from wellposed.v1.algebra_pb2 import (
    AuditRequest,
    AuditResponse,
    SolveRequest,
    SolveResponse,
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
from wellposed.v1.options_pb2 import MakeOptionsRequest, MakeOptionsResponse
from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenHintResponse
from wellposed.v1.tool_pb2 import (
    CallToolRequest,
    CallToolResponse,
    ListToolsRequest,
    ListToolsResponse,
)
from wellposed.v1.working_pb2 import CheckWorkingRequest, CheckWorkingResponse
from wellposed_verifier.algebra.turns import in_turns
from wellposed_verifier.algebra.typeset import typeset
from wellposed_verifier.kernel.limits import MalformedError


class Algebra(AlgebraServiceServicer):
    """`AlgebraService`, for a grpc.aio server."""

    async def Typeset(
        self, request: TypesetRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> TypesetResponse:
        return await in_turns(typeset_all, request.texts, context)

    # These load when first called, since every short command starts this service.
    async def Solve(
        self, request: SolveRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> SolveResponse:
        from wellposed_verifier.algebra.auditing import solve_all

        return await in_turns(solve_all, request.problems, context)

    async def Audit(
        self, request: AuditRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> AuditResponse:
        from wellposed_verifier.algebra.auditing import audit_all

        return await in_turns(audit_all, request.rows, context)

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


def typeset_all(texts: Iterable[str]) -> TypesetResponse:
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
