"""What a host is to run, and with what."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import grpc

from wellposed.client import Addresses

if TYPE_CHECKING:
    from wellposed.v1.tenant_pb2 import Limits
    from wellposed_cli.host.capacity import Capacity
    from wellposed_runtime.access.tokens import Provider, Secret
    from wellposed_runtime.bus.settings import NatsSettings
    from wellposed_runtime.models.settings import ModelSettings
    from wellposed_tutor.settings import TutorSettings

SERVICES = ("generator", "assembler", "verifier", "tutor")
STORING = ("generator", "assembler", "tutor")


@dataclass(frozen=True)
class OtherVerifier:
    """A third party's server. It gets a token of its own, and never one of ours."""

    address: str
    credentials: grpc.ChannelCredentials | None = None
    token: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Settings:
    services: tuple[str, ...]
    peers: Addresses
    """Where to call the services that are not hosted here."""
    peer_credentials: grpc.ChannelCredentials | None = None
    peer_token: str | None = field(default=None, repr=False)
    """For a host without authentication that calls a server with it."""
    data: Path | None = None
    database_url: str | None = field(default=None, repr=False)
    nats: NatsSettings | None = None
    secret: Secret | None = None
    """Without it, there is no authentication."""
    provider: Provider | None = None
    delegate: OtherVerifier | None = None
    second_opinion: OtherVerifier | None = None
    tutor: TutorSettings | None = None
    model: ModelSettings | None = None
    run_code: bool = False
    """Whether the generator may run code, in its sandbox."""
    capacity: Capacity | None = None
    """Without it nothing is refused, as suits a host with one user."""
    ceilings: Limits | None = None
    """The most that any tenant's limits can allow."""


@dataclass(frozen=True)
class Ports:
    """What a server opens to the outside."""

    listen: tuple[str, int]
    health: tuple[str, int] | None
    metrics: tuple[str, int] | None
    tls: grpc.ServerCredentials | None
