"""Logs as JSON lines.

Nothing that a caller sent is logged. An exception's message could quote a request or a row, and so
could the values that are logged with it, so only its type and its stack are.
"""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime

from wellposed_runtime import caller, tracing

# Whatever else a record has was given as `extra`.
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_encode = json.JSONEncoder(default=repr).encode


def configure(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Lines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    # Every call logs a line, and no line shows these.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    # Libraries stay at warnings whatever the level: their debug lines hold payloads.
    for name in ("cli", "runtime", "generator", "assembler", "verifier", "tutor"):
        logging.getLogger(f"wellposed_{name}").setLevel(level.upper())


class Lines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="microseconds")
        line: dict[str, object] = {
            "event": record.getMessage(),
            "timestamp": moment.replace("+00:00", "Z"),
            "level": record.levelname.lower(),
            "logger": record.name,
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
            "trace_id": tracing.trace_id(),
        }
        if who := caller.current.get(None):
            line.update(tenant=who.tenant, subject=who.subject, role=who.role)
        if record.exc_info:
            kind, _, stack = record.exc_info
            frames = traceback.extract_tb(stack)
            line["event"] = str(record.msg).partition("\n")[0]
            line["exception"] = getattr(kind, "__name__", "")
            line["stack"] = [f"{each.filename}:{each.lineno} {each.name}" for each in frames]
        return _encode({name: value for name, value in line.items() if value not in (None, "")})
