"""Pages of a list. A token holds the last row's sort key, so a changing list skips nothing."""

import base64
import json
from collections.abc import Sequence
from typing import Any, Protocol

from sqlalchemy import ColumnElement, Connection, Row, Select, tuple_

from wellposed_runtime.errors import Invalid, invalid

DEFAULT_SIZE = 100
MAX_SIZE = 1000
# A key can be two ids of 200 characters, and JSON spells a character in up to twelve.
LONGEST_TOKEN = 8000


class PageRequest(Protocol):
    page_size: int
    page_token: str


def page_size(request: PageRequest) -> int:
    if request.page_size < 0:
        raise invalid("page_size cannot be negative")
    return min(request.page_size or DEFAULT_SIZE, MAX_SIZE)


def write_token(key: Sequence[int | str]) -> str:
    return base64.urlsafe_b64encode(json.dumps(list(key)).encode()).decode()


def read_token(token: str, kinds: Sequence[type]) -> list[Any]:
    try:
        key = json.loads(base64.urlsafe_b64decode(token[:LONGEST_TOKEN]))
        if [type(part) for part in key] == list(kinds) and all(map(_storable, key)):
            return list(key)
    except (ValueError, TypeError, RecursionError):
        pass
    raise bad_token()


def bad_token() -> Invalid:
    return Invalid("PAGE_TOKEN_INVALID", "page_token is not one that this list gave out")


def _storable(part: int | str) -> bool:
    return abs(part) < 2**63 if isinstance(part, int) else b"\0" not in part.encode()


def page(
    connection: Connection,
    query: Select[*tuple[Any, ...]],
    order: Sequence[ColumnElement[Any]],
    request: PageRequest,
) -> tuple[Sequence[Row[*tuple[Any, ...]]], str]:
    """One page of the query's rows, and the token for the next. It must select `order`."""
    size = page_size(request)
    if request.page_token:
        after = read_token(request.page_token, [column.type.python_type for column in order])
        query = query.where(tuple_(*order) > tuple(after))
    rows = connection.execute(query.order_by(*order).limit(size + 1)).all()
    if len(rows) <= size:
        return rows, ""
    return rows[:size], write_token([rows[size - 1]._mapping[column] for column in order])
