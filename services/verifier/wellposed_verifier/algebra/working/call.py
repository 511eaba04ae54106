"""The call CheckWorking."""

import logging
from collections.abc import Iterable
from typing import Any, Final

import grpc

from wellposed.v1.working_pb2 import CheckWorkingRequest, CheckWorkingResponse, Working
from wellposed_verifier.algebra.turns import in_turns
from wellposed_verifier.algebra.working.checking import check
from wellposed_verifier.algebra.working.findings import UncheckableError

_log: Final = logging.getLogger(__name__)


async def check_working(
    request: CheckWorkingRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> CheckWorkingResponse:
    return await in_turns(check_all, request.workings, context)


def check_all(workings: Iterable[Working]) -> CheckWorkingResponse:
    """Check each by itself. It blocks: call it off the event loop."""
    response = CheckWorkingResponse()
    for working in workings:
        try:
            finding = check(working.lines)
        except UncheckableError as error:
            response.results.add(error=str(error))
        except Exception:
            # A fault of ours must neither pass this row nor fail the rest of its batch.
            _log.exception("checking failed on %r", list(working.lines))
            response.results.add(error="the verifier failed on this row")
        else:
            response.results.add(
                first_error=finding.first_error,
                mistake=finding.mistake or "",
                reason=finding.reason,
            )
    return response
