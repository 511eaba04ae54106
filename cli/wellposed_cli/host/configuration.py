"""Refuse, before anything starts, settings that cannot work or would be unsafe."""

import os
import secrets
from dataclasses import replace
from pathlib import Path

from wellposed_cli import connect
from wellposed_cli.exits import BadInput
from wellposed_cli.host import tls
from wellposed_cli.host.settings import OtherVerifier, Ports, Settings
from wellposed_runtime import addresses
from wellposed_runtime.access.tokens import Provider, Secret

_CALLS = {
    "generator": ["assembler", "verifier"],
    "assembler": ["verifier"],
    "tutor": ["assembler", "verifier", "generator"],
}


def shared_secret() -> Secret | None:
    """It is no flag, since any user of the machine can read a process's arguments."""
    value = os.environ.get("WELLPOSED_JWT_SECRET", "").strip()
    try:
        return Secret(value) if value else None
    except ValueError as error:
        raise BadInput(str(error)) from None


def with_authentication(settings: Settings, jwks_url: str, issuer: str, audience: str) -> Settings:
    secret = shared_secret()
    if not jwks_url:
        return replace(settings, secret=secret)
    try:
        provider = Provider(jwks_url, issuer, audience)
    except ValueError as error:
        raise BadInput(str(error)) from None
    if secret is None and _called_elsewhere(settings):
        raise BadInput(
            "services in separate processes need WELLPOSED_JWT_SECRET to call each other"
        )
    # Services in one process need only agree with themselves.
    return replace(settings, provider=provider, secret=secret or Secret(secrets.token_hex(32)))


def other_verifier(address: str | None, name: str) -> OtherVerifier | None:
    if not address:
        return None
    try:
        host, _ = addresses.split(address)
    except ValueError as error:
        raise BadInput(str(error)) from None
    other = OtherVerifier(
        address, connect.credentials(f"{name}_CA"), connect.token(f"{name}_TOKEN")
    )
    if other.credentials is None and not addresses.is_loopback(host):
        raise BadInput(
            f"{address} is on another machine, so set {name}_CA: without TLS, anyone on the way "
            "could certify anything"
        )
    return other


def ports(
    listen: str, health: str | None, metrics: str | None, cert: Path | None, key: Path | None
) -> Ports:
    if (cert is None) != (key is None):
        raise BadInput("TLS needs both --tls-cert and --tls-key")
    try:
        return Ports(
            addresses.split(listen),
            addresses.split(health) if health else None,
            addresses.split(metrics) if metrics else None,
            tls.credentials(cert, key) if cert and key else None,
        )
    except ValueError as error:
        raise BadInput(str(error)) from None


def check(settings: Settings, opened: Ports) -> None:
    if settings.secret is None and not addresses.is_loopback(opened.listen[0]):
        raise BadInput(
            f"refusing to listen on {addresses.join(*opened.listen)} without authentication: "
            "set WELLPOSED_JWT_SECRET or WELLPOSED_JWKS_URL, or listen on 127.0.0.1"
        )
    others = [other for other in (settings.delegate, settings.second_opinion) if other]
    if others and "verifier" not in settings.services:
        raise BadInput("--delegate and --second-opinion are for a process that serves the verifier")
    if any(addresses.split(other.address) == opened.listen for other in others):
        raise BadInput("the other verifier's address is this server's own")
    if settings.data and settings.database_url:
        raise BadInput("give --data or a database URL, not both")
    if "generator" in settings.services and not ("assembler" in settings.services or settings.nats):
        raise BadInput("a generator without an assembler beside it needs WELLPOSED_NATS_URL")
    for peer in _called_elsewhere(settings):
        if getattr(settings.peers, peer) is None:
            raise BadInput(f"serve the {peer} too, or set WELLPOSED_{peer.upper()}_ADDRESS")


def _called_elsewhere(settings: Settings) -> list[str]:
    called = (peer for name in settings.services for peer in _CALLS.get(name, ()))
    return [peer for peer in called if peer not in settings.services]
