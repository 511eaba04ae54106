"""Calls an OpenAI-compatible server. A call ends within its deadline, and is never queued."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Final

import aiohttp

from wellposed_runtime.models import completions
from wellposed_runtime.models.completions import Reply
from wellposed_runtime.models.failures import Failure, ModelFailed, Unsupported
from wellposed_runtime.models.prompts import Message
from wellposed_runtime.models.resting import Rest
from wellposed_runtime.models.settings import ModelSettings

MOST_BYTES: Final = 256 * 1024
_OLD_LIMIT, _NEW_LIMIT = "max_tokens", "max_completion_tokens"
# Servers agree on no status for a feature that they lack, but their message names it.
_REFUSALS: Final = (400, 404, 422, 500, 501)
_NAMES_OF: Final = {
    "tools": (b"tool", b"function"),
    "response_format": (b"format", b"schema", b"json", b"grammar"),
}


class Model:
    def __init__(
        self, settings: ModelSettings, session: aiohttp.ClientSession, now: Callable[[], float]
    ) -> None:
        self._settings = settings
        self._session = session
        self._now = now
        self._rest = Rest()
        self._in_flight = 0
        # Most servers know only the old name, and some models take only the new.
        self._limit = _OLD_LIMIT

    async def complete(self, messages: Sequence[Message], most_tokens: int) -> str:
        """The model's whole text, which is not empty. Raises `ModelFailed` otherwise."""
        return completions.text_of(await self._call({"messages": messages}, most_tokens))

    async def reply(
        self,
        messages: Sequence[Mapping[str, object]],
        most_tokens: int,
        *,
        tools: Sequence[Mapping[str, object]] = (),
        response_format: Mapping[str, object] | None = None,
    ) -> Reply:
        """Whatever the model said, even if that is nothing or was cut off.

        Each tool has a `name`, a `description` and `parameters`. Raises `Unsupported` if the
        server takes no tools, or not this format, and `ModelFailed` for any other failure.
        """
        request: dict[str, object] = {"messages": messages}
        if tools:
            request["tools"] = [{"type": "function", "function": tool} for tool in tools]
        if response_format:
            request["response_format"] = response_format
        return completions.reply_of(await self._call(request, most_tokens))

    @property
    def name(self) -> str:
        return self._settings.name

    async def _call(self, request: Mapping[str, object], most_tokens: int) -> bytes:
        if not self._rest.admits(self._now(), self._in_flight):
            raise ModelFailed(Failure.RESTING)
        if self._in_flight >= self._settings.most_calls:
            raise ModelFailed(Failure.BUSY)
        self._in_flight += 1
        try:
            body = await self._in_time(request, most_tokens)
        except Unsupported:
            # The server is up, and the caller is about to ask in another way.
            raise
        except ModelFailed:
            self._rest.failed(self._now())
            raise
        finally:
            self._in_flight -= 1
        self._rest.answered()
        return body

    async def _in_time(self, request: Mapping[str, object], most_tokens: int) -> bytes:
        # The library's errors are not chained, as they hold the request's headers.
        try:
            async with asyncio.timeout(self._settings.seconds):
                return await self._post(request, most_tokens)
        except TimeoutError:
            raise ModelFailed(Failure.TIMEOUT) from None
        except (aiohttp.ClientError, OSError, UnicodeError):
            raise ModelFailed(Failure.UNREACHABLE) from None

    async def _post(self, request: Mapping[str, object], most_tokens: int) -> bytes:
        limit = self._limit
        sent = {**request, limit: most_tokens}
        if self._settings.name:
            sent["model"] = self._settings.name
        url = f"{self._settings.url}/chat/completions"
        async with self._session.post(url, json=sent, allow_redirects=False) as response:
            status = response.status
            if status == HTTPStatus.OK:
                return await _body(response)
            limited = status == HTTPStatus.TOO_MANY_REQUESTS
            if limited or "Retry-After" in response.headers:
                self._rest.asked(self._now(), response.headers.get("Retry-After", ""))
            may_rename = status == HTTPStatus.BAD_REQUEST and limit == _OLD_LIMIT
            features = [name for field in request for name in _NAMES_OF.get(field, ())]
            telling = may_rename or (features and status in _REFUSALS)
            complaint = (await _body(response)).lower() if telling else b""
            if not (may_rename and _NEW_LIMIT.encode() in complaint):
                if any(name in complaint for name in features):
                    raise Unsupported(Failure.REFUSED, status)
                raise ModelFailed(Failure.RATE_LIMITED if limited else Failure.REFUSED, status)
        self._limit = _NEW_LIMIT
        return await self._post(request, most_tokens)


@asynccontextmanager
async def connected(
    settings: ModelSettings, now: Callable[[], float] = time.monotonic
) -> AsyncIterator[Model]:
    """Nothing is sent until the first call."""
    # A compressed body could swell far past the limit on its size.
    headers = {"Accept-Encoding": "identity"}
    if settings.key:
        headers["Authorization"] = f"Bearer {settings.key}"
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=settings.most_calls),
        headers=headers,
        auto_decompress=False,
        cookie_jar=aiohttp.DummyCookieJar(),
    ) as session:
        yield Model(settings, session, now)


async def _body(response: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    async for piece in response.content.iter_any():
        body += piece
        if len(body) > MOST_BYTES:
            raise ModelFailed(Failure.TOO_LARGE)
    return bytes(body)
