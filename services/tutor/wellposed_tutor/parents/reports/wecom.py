"""Sends a report as a WeCom school notice (学校通知), which reaches one parent in WeChat.

A group's webhook would reach the whole group, and an app message only the school's staff.
"""

import asyncio
import json
import time
from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus
from typing import Any, Final

import aiohttp

from wellposed_tutor.parents.reports.failures import Undelivered
from wellposed_tutor.parents.reports.letter import Letter
from wellposed_tutor.parents.reports.settings import WeComSettings
from wellposed_tutor.parents.reports.store import Addressed
from wellposed_tutor.parents.wording import Words

MOST_BYTES: Final = 2048
_DUPLICATE_SECONDS: Final = 4 * 3600
_MOST_REPLY_BYTES: Final = 64 * 1024
_REST_SECONDS: Final = 60
_STALE_TOKEN: Final = (40014, 42001)
_RATE_LIMITED: Final = 45009
# An invalid user, a text that is too long, and no valid recipient.
_LASTING: Final = (40003, 45002, 81013)
# A notice's text may hold links, so a name must not be able to make one.
_NO_MARKUP: Final = str.maketrans("<>", "＜＞")


def content(letter: Letter, name: str) -> str:
    """Whole sentences are dropped from the longest sections until it fits.

    The reference keeps WeCom from taking a sibling's report in the same words for a duplicate.
    """
    reference = Words(letter.language, "").of("report.reference").text
    sections = {heading: list(lines) for heading, lines in letter.sections.items()}
    end = f"\n\n{reference}{name[-8:]}".encode()
    while True:
        body = replace(letter, sections=sections).text.strip()
        text = f"{letter.subject}\n\n{body}".translate(_NO_MARKUP).encode()
        longest = max(sections.values(), key=len)
        if len(text) + len(end) <= MOST_BYTES or len(longest) == 1:
            return text[: MOST_BYTES - len(end)].decode(errors="ignore") + end.decode()
        longest.pop()


class WeCom:
    def __init__(self, settings: WeComSettings, now: Callable[[], float] = time.monotonic) -> None:
        self._settings = settings
        self._now = now
        self._token, self._token_ends = "", 0.0
        self._fetching = asyncio.Lock()
        self._rest_ends = float("-inf")

    async def send(self, report: Addressed) -> None:
        """Raises `Undelivered`."""
        if self._now() < self._rest_ends:
            raise Undelivered(f"WECOM_{_RATE_LIMITED}")
        notice = {
            "recv_scope": 0,
            "to_parent_userid": [report.link.message.contact.wecom_user_id],
            "msgtype": "text",
            "agentid": self._settings.agent_id,
            "text": {"content": content(report.letter, report.name)},
            "enable_duplicate_check": 1,
            "duplicate_check_interval": _DUPLICATE_SECONDS,
        }
        path, body = "externalcontact/message/send", json.dumps(notice, ensure_ascii=False).encode()
        token = await self._access_token()
        reply = await self._call(path, body, access_token=token)
        if reply["errcode"] in _STALE_TOKEN:
            reply = await self._call(path, body, access_token=await self._access_token(token))
        self._require_success(reply)
        if reply.get("invalid_parent_userid"):
            raise Undelivered("WECOM_RECIPIENT_INVALID", lasting=True)

    async def _access_token(self, stale: str = "") -> str:
        """WeCom limits how often one is asked for, so all sends share it."""
        async with self._fetching:
            if self._token == stale or self._now() >= self._token_ends:
                corp_id, secret = self._settings.corp_id, self._settings.secret
                reply = await self._call("gettoken", None, corpid=corp_id, corpsecret=secret)
                self._require_success(reply)
                match reply:
                    case {"access_token": str(token), "expires_in": int(seconds)} if token:
                        self._token, self._token_ends = token, self._now() + 0.9 * seconds
                    case _:
                        raise Undelivered("WECOM_MALFORMED")
            return self._token

    def _require_success(self, reply: dict[str, Any]) -> None:
        """A failure comes with the status 200."""
        if (code := reply["errcode"]) == _RATE_LIMITED:
            self._rest_ends = self._now() + _REST_SECONDS
        if code:
            raise Undelivered(f"WECOM_{code}", lasting=code in _LASTING)

    async def _call(self, path: str, body: bytes | None, **query: str) -> dict[str, Any]:
        url, headers = f"{self._settings.url}/cgi-bin/{path}", {"Content-Type": "application/json"}
        # The library's errors are not chained, as they hold the URL and so the secret.
        try:
            async with aiohttp.request(
                "POST" if body else "GET",
                url,
                params=query,
                data=body,
                headers=headers,
                allow_redirects=False,
            ) as response:
                if response.status != HTTPStatus.OK:
                    raise Undelivered(f"WECOM_HTTP_{response.status}")
                received = b""
                async for piece in response.content.iter_any():
                    if len(received := received + piece) > _MOST_REPLY_BYTES:
                        raise Undelivered("WECOM_MALFORMED")
            reply = json.loads(received)
        except (aiohttp.ClientError, OSError):
            raise Undelivered("WECOM_UNREACHABLE") from None
        except (ValueError, RecursionError):
            raise Undelivered("WECOM_MALFORMED") from None
        if not isinstance(reply, dict) or type(reply.get("errcode")) is not int:
            raise Undelivered("WECOM_MALFORMED")
        return reply
