"""How a command ends when it cannot do its work: a message, and a status for whose fault."""

import sys

MATHEMATICS_SAYS_NO = 1
BAD_INPUT = 2
SERVICE_FAULT = 3


class BadInput(Exception):
    """A file or an argument is wrong. The message names it, and the cause."""


def warn(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)


def report(error: Exception) -> int:
    """Explain the error on standard error, and return the exit status. A bug is raised again."""
    status, message = _explain(error)
    print(f"error: {message}", file=sys.stderr)
    return status


def _explain(error: Exception) -> tuple[int, str]:
    if isinstance(error, BadInput):
        return BAD_INPUT, str(error)
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return BAD_INPUT, f"{place}{error.strerror or error}"
    if isinstance(error, UnicodeEncodeError):
        return BAD_INPUT, f"{error.object[:80]!r} is not text in this terminal's encoding"

    from grpc import StatusCode

    from wellposed.client import JobFailed, NoSuchPaper, WellposedError

    if not isinstance(error, WellposedError):
        raise error
    if isinstance(error, NoSuchPaper):
        return MATHEMATICS_SAYS_NO, f"no such paper exists.\n{error}"
    if error.reason == "PAPER_NOT_CERTIFIED":
        return MATHEMATICS_SAYS_NO, str(error)
    if isinstance(error, JobFailed):
        asked_for = error.reason in ("SCHEMA_INVALID", "CANDIDATE_LIMIT")
        return BAD_INPUT if asked_for else SERVICE_FAULT, str(error)
    if error.reason in ("OVERLOADED", "STORE_FULL"):
        return SERVICE_FAULT, f"{error}; try again later"
    ours = (StatusCode.UNAVAILABLE, StatusCode.INTERNAL, StatusCode.UNKNOWN, StatusCode.ABORTED)
    return SERVICE_FAULT if error.code in ours else BAD_INPUT, str(error)
