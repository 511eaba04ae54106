"""How a command ends when it cannot do its work: a message, and a status for whose fault."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress

MATHEMATICS_SAYS_NO = 1
BAD_INPUT = 2
SERVICE_FAULT = 3
# What a shell reports of any program that SIGINT or SIGPIPE ends.
INTERRUPTED = 130
PIPE_CLOSED = 141


class BadInput(Exception):
    """A file or an argument is wrong. The message names it, and the cause."""


def warn(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)


def status_of(command: Callable[[], object]) -> int:
    """Run the command, and explain on standard error why it failed. A bug is raised again."""
    status, message = 0, ""
    try:
        command()
    except SystemExit as stop:
        # Typer makes status 1 of a closed pipe, which would say that the mathematics says no.
        closed = isinstance(stop.__context__, BrokenPipeError)
        status = PIPE_CLOSED if closed else int(stop.code or 0)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:
        status, message = _explain(error)
    # Left to Python's own exit, a failure here would be shown as a bug, with status 120.
    if lost := _flush_output():
        if isinstance(lost, BrokenPipeError):
            status = status if message else PIPE_CLOSED
        else:
            status, message = _explain(lost)
    if message or status == INTERRUPTED:
        with suppress(OSError):
            print(f"error: {message}" if message else "interrupted", file=sys.stderr)
    return status


def _flush_output() -> OSError | None:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return error
    return None


def _explain(error: Exception) -> tuple[int, str]:
    if isinstance(error, BadInput):
        return BAD_INPUT, str(error)
    if isinstance(error, OSError):
        # Whatever writes a file gives its name.
        if error.errno == errno.ENOSPC and not error.filename:
            return BAD_INPUT, f"cannot write the output: {error.strerror}"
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
