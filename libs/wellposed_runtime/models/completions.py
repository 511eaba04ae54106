"""Reads a server's response, and trusts nothing about its shape."""

import json
from dataclasses import dataclass

from wellposed_runtime.models.failures import Failure, ModelFailed


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    """Meant to be a JSON object, but as the model wrote it."""


@dataclass(frozen=True)
class Reply:
    text: str
    calls: tuple[ToolCall, ...] = ()
    cut_off: bool = False
    tokens: int = 0
    """Of the prompt and the reply together, or 0 if the server does not say."""


def text_of(body: bytes) -> str:
    """
    >>> text_of(b'{"choices": [{"message": {"content": " Hello. "}, "finish_reason": "stop"}]}')
    'Hello.'
    """
    match _parsed(body):
        case {"choices": [{"finish_reason": "length" | "content_filter"}, *_]}:
            raise ModelFailed(Failure.CUT_OFF)
        case {"choices": [{"message": {"content": str(text)}}, *_]} if text.strip():
            return text.strip()
        case {"choices": None | [] | [{"message": {"content": None | str()}}, *_]}:
            raise ModelFailed(Failure.EMPTY)
    raise ModelFailed(Failure.MALFORMED)


def reply_of(body: bytes) -> Reply:
    """
    >>> reply_of(b'{"choices": [{"message": {"content": "So"}, "finish_reason": "length"}]}')
    Reply(text='So', calls=(), cut_off=True, tokens=0)
    """
    response = _parsed(body)
    match response:
        case {"usage": {"total_tokens": int(tokens)}} if 0 < tokens < 2**31:
            pass
        case _:
            tokens = 0
    match response:
        case {"choices": None | []}:
            return Reply("", tokens=tokens)
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            text, calls = message.get("content") or "", message.get("tool_calls") or []
            if isinstance(text, str) and isinstance(calls, list):
                cut_off = choice.get("finish_reason") in ("length", "content_filter")
                return Reply(_encodable(text).strip(), tuple(map(_call, calls)), cut_off, tokens)
    raise ModelFailed(Failure.MALFORMED)


def _call(call: object) -> ToolCall:
    match call:
        case {"function": {"name": str(name), **function}, **more}:
            arguments = function.get("arguments") or "{}"
            # Some servers send the object itself, and some leave out the id.
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            return ToolCall(*map(_encodable, (str(more.get("id") or ""), name, text)))
    raise ModelFailed(Failure.MALFORMED)


def _encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no store or message takes."""
    return text.encode(errors="replace").decode()


def _parsed(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise ModelFailed(Failure.MALFORMED) from None
