"""Tool calls that a model writes into its text, for want of a server that takes tools."""

import re
from typing import Final

from wellposed_generator.chain import literals
from wellposed_runtime.models.completions import ToolCall

COMMIT: Final = "commit_answer"
_START: Final = re.compile(r'\{\s*"')
_MOST_TRIES: Final = 50


def split(text: str) -> tuple[str, tuple[ToolCall, ...]]:
    """The prose, and the calls that stood in it, whatever fences or tags were around them.

    >>> split('So {"name": "ncr", "arguments": {"n": 5, "r": 2}}.')
    ('So .', (ToolCall(id='', name='ncr', arguments='{"n": 5, "r": 2}'),))
    """
    prose, calls, kept, at = "", [], 0, 0
    for _ in range(_MOST_TRIES):
        if not (start := _START.search(text, at)):
            break
        try:
            value, at = literals.DECODER.raw_decode(text, start.start())
            call = _as_call(value)
        except (ValueError, RecursionError):
            at = start.end()
            continue
        if call:
            calls.append(call)
            prose, kept = prose + text[kept : start.start()], at
    return (prose + text[kept:]).strip(), tuple(calls)


def _as_call(value: object) -> ToolCall | None:
    match value:
        case {"name": str(name), **rest} | {"tool": str(name), **rest} if name.isidentifier():
            arguments = rest.get("arguments", rest.get("parameters", {}))
            return ToolCall("", name, literals.dumps(arguments))
        case {"answer_type": _, "final_answer": _}:
            return ToolCall("", COMMIT, literals.dumps(value))
    return None
