"""How hosted services call one another: with a token of their own, never their caller's."""

from dataclasses import replace

from wellposed.client import AsyncClient
from wellposed.client.connection import Metadata
from wellposed_cli.host.settings import OtherVerifier, Settings
from wellposed_runtime import caller, tracing
from wellposed_runtime.access.admission import TENANT_HEADER

# A peer that is away is reported soon, so that the caller's own patience decides.
_PATIENCE_SECONDS = 2
_TOKEN_SECONDS = 300


def other_verifier(other: OtherVerifier) -> AsyncClient:
    return AsyncClient(
        other.address,
        token=other.token,
        credentials=other.credentials,
        patience=_PATIENCE_SECONDS,
        metadata=lambda: [(tracing.HEADER, tracing.traceparent())],
    )


def client(settings: Settings, private_address: str) -> AsyncClient:
    identity = caller.Caller(
        caller.DEFAULT_TENANT, "+".join(settings.services), caller.Role.SERVICE
    )

    def token() -> str:
        if settings.secret:
            return settings.secret.mint(identity, _TOKEN_SECONDS)
        return settings.peer_token or ""

    def headers() -> Metadata:
        tenant = [(TENANT_HEADER, caller.tenant())] if settings.secret else []
        return [(tracing.HEADER, tracing.traceparent()), *tenant]

    return AsyncClient(
        replace(settings.peers, **dict.fromkeys(settings.services, private_address)),
        token=token,
        credentials=settings.peer_credentials,
        patience=_PATIENCE_SECONDS,
        metadata=headers,
    )
