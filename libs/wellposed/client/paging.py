"""Go through a list call's pages."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from copy import deepcopy
from typing import Protocol, TypeVar


class _Request(Protocol):
    page_token: str


class _Page(Protocol):
    next_page_token: str


Request = TypeVar("Request", bound=_Request)
Page = TypeVar("Page", bound=_Page)


def pages(call: Callable[[Request], Page], request: Request) -> Iterator[Page]:
    """Each response of a `Client`'s list call, fetched when needed. `request` is not changed."""
    request = deepcopy(request)
    while True:
        page = call(request)
        request.page_token = page.next_page_token
        yield page
        if not request.page_token:
            return


async def async_pages(
    call: Callable[[Request], Awaitable[Page]], request: Request
) -> AsyncIterator[Page]:
    """`pages` for an `AsyncClient`'s list call."""
    request = deepcopy(request)
    while True:
        page = await call(request)
        request.page_token = page.next_page_token
        yield page
        if not request.page_token:
            return
