"""Where NATS is, who we are to it, and how long we wait for it."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class NatsSettings:
    """`url` is one or more servers, with commas between, and may hold user:password.

    `user` and `password` win over the URL's. `credentials` is a .creds file. With `ca`, `cert`
    or any tls:// server, every connection uses TLS.
    """

    url: str = field(repr=False)
    user: str = ""
    password: str = field(default="", repr=False)
    credentials: Path | None = None
    ca: Path | None = None
    cert: Path | None = None
    key: Path | None = None
    replicas: int = 1


@dataclass(frozen=True)
class Timings:
    """In seconds."""

    # For an answer, or a connection.
    request: float = 3.0
    # Before something that failed is tried again.
    retry: float = 0.5
    # How long one request for a message stays open.
    pull: float = 2.0
    # How long a silent worker keeps its message.
    ack_wait: float = 10.0
    # Between looks at the streams.
    check: float = 2.0
    # Between pings. A server that misses two is taken for dead.
    ping: float = 3.0
