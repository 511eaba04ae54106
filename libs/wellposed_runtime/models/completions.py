"""Reads a server's response, and trusts nothing about its shape."""

import json

from wellposed_runtime.models.failures import Failure, ModelFailed


def text_of(body: bytes) -> str:
    """
    >>> text_of(b'{"choices": [{"message": {"content": " Hello. "}, "finish_reason": "stop"}]}')
    'Hello.'
    """
    try:
        response = json.loads(body)
    except (ValueError, RecursionError):
        raise ModelFailed(Failure.MALFORMED) from None
    match response:
        case {"choices": [{"finish_reason": "length" | "content_filter"}, *_]}:
            raise ModelFailed(Failure.CUT_OFF)
        case {"choices": [{"message": {"content": str(text)}}, *_]} if text.strip():
            return text.strip()
        case {"choices": None | [] | [{"message": {"content": None | str()}}, *_]}:
            raise ModelFailed(Failure.EMPTY)
    raise ModelFailed(Failure.MALFORMED)
