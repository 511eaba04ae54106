"""The call ScreenHint."""

import logging
import threading
from collections.abc import Iterable
from typing import Any, Final

import grpc

from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenHintResponse, ScreenRow
from wellposed_verifier.algebra.screening.errors import BadRowError
from wellposed_verifier.algebra.screening.screen import leak
from wellposed_verifier.algebra.screening.secret import Secret, secret_of
from wellposed_verifier.algebra.turns import in_turns

_log: Final = logging.getLogger(__name__)

_LIMITS: Final = {"problem": 10_000, "answer": 2_000, "message": 10_000}
# A hop to a thread costs more than screening this much does.
_QUICK_ROWS: Final = 8
_QUICK_CHARACTERS: Final = 600
# Enough for a problem on each of a few thousand open streams. Long problems are not kept.
_MOST_KEPT: Final = 4_096
_LONGEST_KEPT: Final = 500

_kept: Final[dict[tuple[str, str], Secret]] = {}
_keeping: Final = threading.Lock()


async def screen_hint(
    request: ScreenHintRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> ScreenHintResponse:
    rows = request.rows
    if len(rows) <= _QUICK_ROWS and sum(len(row.message) for row in rows) <= _QUICK_CHARACTERS:
        # Only solving takes a time that the length does not bound, and that is done once.
        secrets = [_kept.get((row.problem, row.answer)) for row in rows]
        if all(secrets):
            return _screened(zip(rows, secrets, strict=True))
    return await in_turns(screen_all, rows, context)


def screen_all(rows: Iterable[ScreenRow]) -> ScreenHintResponse:
    """Screen each by itself. It blocks: call it off the event loop."""
    return _screened((row, None) for row in rows)


def _screened(rows: Iterable[tuple[ScreenRow, Secret | None]]) -> ScreenHintResponse:
    response = ScreenHintResponse()
    for row, secret in rows:
        try:
            for name, limit in _LIMITS.items():
                if len(getattr(row, name)) > limit:
                    raise BadRowError(f"the {name} has more than {limit:,} characters")
            reason = leak(row.message, secret or _secret(row.problem, row.answer))
        except BadRowError as error:
            response.results.add(error=str(error))
        except Exception:
            # A fault of ours must neither pass this row nor fail the rest of its batch.
            _log.exception("screening failed on a message about %r", row.problem)
            response.results.add(error="the verifier failed on this row")
        else:
            response.results.add(safe=not reason, reason=reason)
    return response


def _secret(problem: str, answer: str) -> Secret:
    if secret := _kept.get((problem, answer)):
        return secret
    secret = secret_of(problem, answer)
    if len(problem) + len(answer) <= _LONGEST_KEPT:
        with _keeping:
            if len(_kept) >= _MOST_KEPT:
                del _kept[next(iter(_kept))]
            _kept[problem, answer] = secret
    return secret
