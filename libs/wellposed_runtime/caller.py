"""Whom the running call or event is for. The host sets it; everything below reads it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum

DEFAULT_TENANT = "default"
SHARED_TENANT = "_shared"
"""Holds the pools that the tutor makes for all tenants. No token can claim it."""
# A tenant's name is part of NATS subjects, where a dot or a star would mean more than itself.
TENANT = re.compile(r"[A-Za-z0-9_-]{1,64}")


class Role(StrEnum):
    ADMIN = "admin"
    AUTHOR = "author"
    LEARNER = "learner"
    PARENT = "parent"
    SERVICE = "service"


@dataclass(frozen=True)
class Caller:
    tenant: str
    subject: str
    role: Role


current: ContextVar[Caller] = ContextVar("caller")


def tenant() -> str:
    return current.get().tenant


@contextmanager
def acting_for(name: str) -> Iterator[None]:
    """For work that a service does by itself, on one tenant's resources."""
    token = current.set(Caller(name, "wellposed", Role.SERVICE))
    try:
        yield
    finally:
        current.reset(token)
