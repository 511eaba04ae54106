"""Logs as JSON lines. Our code logs through `logging`, so that a short command need not load this.

Nothing that a caller sent is logged. An exception's message could quote a request or a row, so
only its type and its stack are.
"""

import logging
import sys
import traceback

import structlog
from structlog.typing import EventDict

from wellposed_runtime import caller, tracing


def configure(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[
                structlog.processors.TimeStamper("iso", utc=True),
                structlog.stdlib.add_log_level,
                structlog.stdlib.add_logger_name,
                structlog.stdlib.ExtraAdder(),
                _add_context,
            ],
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                structlog.processors.JSONRenderer(),
            ],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    # Libraries stay at warnings whatever the level: their debug lines hold payloads.
    for name in ("cli", "runtime", "generator", "assembler", "verifier", "tutor"):
        logging.getLogger(f"wellposed_{name}").setLevel(level.upper())


def _add_context(_logger: object, _method: str, line: EventDict) -> EventDict:
    line["trace_id"] = tracing.trace_id()
    if who := caller.current.get(None):
        line.update(tenant=who.tenant, subject=who.subject, role=who.role)
    if failure := line.pop("exc_info", None):
        kind, _, stack = failure
        line["exception"] = getattr(kind, "__name__", "")
        line["stack"] = [f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(stack)]
    return {name: value for name, value in line.items() if value not in (None, "")}
