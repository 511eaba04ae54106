"""Whom the running call or event is for. The host sets it; everything below reads it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

DEFAULT_TENANT = "default"


@dataclass(frozen=True)
class Caller:
    tenant: str


current: ContextVar[Caller] = ContextVar("caller")


def tenant() -> str:
    return current.get().tenant


@contextmanager
def acting_for(name: str) -> Iterator[None]:
    """For work that a service does by itself, on one tenant's resources."""
    token = current.set(Caller(name))
    try:
        yield
    finally:
        current.reset(token)
