"""The ways in which a call to a model comes to nothing."""

from enum import StrEnum, auto


class Failure(StrEnum):
    """Each value is a label in metrics."""

    TIMEOUT = auto()
    UNREACHABLE = auto()
    RATE_LIMITED = auto()
    REFUSED = auto()
    """Any other status than 200, a redirect too."""
    TOO_LARGE = auto()
    MALFORMED = auto()
    CUT_OFF = auto()
    """The model was stopped before it had finished."""
    EMPTY = auto()
    BUSY = auto()
    """No call was made, as too many are in flight."""
    RESTING = auto()
    """No call was made, as the server has asked for a pause or keeps failing."""


class ModelFailed(Exception):
    """It holds nothing that was sent or received, so it is safe to log."""

    def __init__(self, failure: Failure, status: int = 0) -> None:
        super().__init__(f"{failure} ({status})" if status else failure)
        self.failure = failure
        self.status = status


class Unsupported(ModelFailed):
    """The server refused the request's tools, or its format of reply."""
