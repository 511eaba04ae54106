"""Which model to call, and how much to put up with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit


@dataclass(frozen=True)
class ModelSettings:
    url: str
    """The base URL, under which `/chat/completions` is found."""
    name: str = ""
    """It may be empty for a server that has only one model."""
    key: str = field(default="", repr=False)
    seconds: float = 4
    """For a whole call, from connecting to the last byte."""
    most_calls: int = 32
    """In flight at once. A further call fails, and does not queue."""
    long_seconds: float = 120
    """In place of `seconds`, for work that no learner is waiting for."""


def from_environment(environment: Mapping[str, str]) -> ModelSettings | None:
    """Raises a ValueError that names the variable. It quotes no value, as any may hold a secret.

    >>> from_environment({"WELLPOSED_MODEL_URL": "http://localhost:8080/v1/"}).url
    'http://localhost:8080/v1'
    """

    def read(suffix: str) -> str:
        return environment.get(f"WELLPOSED_MODEL{suffix}", "").strip()

    def number(suffix: str, default: float, least: float, most: float) -> float:
        try:
            if least <= (value := float(read(suffix) or default)) <= most:
                return value
        except ValueError:
            pass
        raise ValueError(f"WELLPOSED_MODEL{suffix} must be a number from {least} to {most}")

    if not (url := read("_URL")):
        return None
    if not _is_base_url(url):
        raise ValueError(
            "WELLPOSED_MODEL_URL must be an http or https URL with no user, password or query, "
            "such as http://localhost:8080/v1"
        )
    if not ((key := read("_KEY")).isascii() and key.isprintable()):
        raise ValueError("WELLPOSED_MODEL_KEY holds characters that no key has")
    return ModelSettings(
        url.rstrip("/"),
        read(""),
        key,
        number("_SECONDS", ModelSettings.seconds, 0.1, 25),
        int(number("_CALLS", ModelSettings.most_calls, 1, 1000)),
        number("_LONG_SECONDS", ModelSettings.long_seconds, 0.1, 600),
    )


def _is_base_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        reachable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return reachable and url.isprintable() and not set(url) & set(" ?#") and "@" not in parts.netloc
