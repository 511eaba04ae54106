"""The types that say that something may go to a learner."""

from dataclasses import InitVar, dataclass
from typing import Generic, TypeVar, final

from google.protobuf.message import Message

from wellposed_tutor.guard.stamp import STAMP, Stamp

M = TypeVar("M", bound=Message)


class Unscreened(Exception):
    """Our own code tried to get something past the gate. Nothing was sent."""


@dataclass(frozen=True)
class _Stamped:
    stamp: InitVar[Stamp]

    def __post_init__(self, stamp: Stamp) -> None:
        if stamp is not STAMP:
            raise Unscreened(f"only the guard can make a {type(self).__name__}")


@final
@dataclass(frozen=True)
class Screened(_Stamped):
    """A whole text that has passed the gate."""

    text: str


@final
@dataclass(frozen=True)
class ScreenedFile(_Stamped):
    """A whole file that the guard knows to show only what may be shown."""

    content: bytes


@final
@dataclass(frozen=True)
class Sealed(_Stamped, Generic[M]):
    """A response whose texts have all passed. It is kept as bytes, so it cannot change after."""

    content: bytes
