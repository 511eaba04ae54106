"""Give a command its client, and host here whichever of its services has no address."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import grpc

from wellposed.client import Addresses, Client, Unreachable
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_cli.exits import BadInput
from wellposed_cli.host.settings import SERVICES, Settings
from wellposed_runtime.models.settings import ModelSettings, from_environment

if TYPE_CHECKING:
    from wellposed_tutor.settings import TutorSettings


def addresses(server: str | None) -> Addresses:
    """A service's own variable wins over the address for all."""
    return Addresses(
        *(os.environ.get(f"WELLPOSED_{name.upper()}_ADDRESS") or server for name in SERVICES)
    )


def token(variable: str = "WELLPOSED_TOKEN") -> str | None:
    value = os.environ.get(variable, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise BadInput(f"{variable} holds characters that no token has")
    return value or None


def credentials(variable: str = "WELLPOSED_TLS_CA") -> grpc.ChannelCredentials | None:
    """TLS, if the variable names an authority to trust: a file, or `system`."""
    match os.environ.get(variable):
        case None | "":
            return None
        case "system":
            return grpc.ssl_channel_credentials()
        case path:
            authority = Path(path).read_bytes()
            if b"BEGIN CERTIFICATE" not in authority:
                raise BadInput(f"{variable}: {path} holds no PEM certificate")
            return grpc.ssl_channel_credentials(authority)


def model(services: tuple[str, ...]) -> ModelSettings | None:
    """The language model, if one is set and one of these services would use it."""
    try:
        return from_environment(os.environ) if {"tutor", "generator"} & {*services} else None
    except ValueError as error:
        raise BadInput(str(error)) from None


@contextmanager
def connect(
    needs: tuple[str, ...],
    server: str | None,
    data: Path | None,
    tutor: TutorSettings | None = None,
) -> Iterator[Client]:
    """`tutor` counts only if the tutor is hosted here."""
    remote = addresses(server)
    hosted = _to_host(needs, remote)
    if data and not hosted:
        raise BadInput("--data is for services that run inside this command, not with a server")
    with ExitStack() as stack:
        if hosted:
            from wellposed_cli.host.embedded import embedded

            settings = Settings(
                hosted,
                remote,
                credentials(),
                token(),
                data,
                tutor=tutor,
                model=model(hosted),
                run_code=True,
            )
            private = stack.enter_context(embedded(settings))
            remote = replace(remote, **dict.fromkeys(hosted, private))
        client = stack.enter_context(Client(remote, token=token(), credentials=credentials()))
        if hosted and "verifier" not in hosted:
            # A job would wait for this verifier for ever, so find out now if it is there.
            client.verifier.Verify(VerifyRequest())
        try:
            yield client
        except Unreachable as error:
            if error.reason != "STORE_FULL" or not hosted:
                raise
            place = data or "the temporary folder (TMPDIR)"
            raise BadInput(f"{place}: {error}; make room, and run the command again") from None


def _to_host(needs: tuple[str, ...], remote: Addresses) -> tuple[str, ...]:
    missing = [name for name in needs if getattr(remote, name) is None]
    if not missing or missing == ["verifier"]:
        return tuple(missing)
    if remote.generator or remote.assembler:
        raise BadInput(
            f"the {missing[0]} has no address, and cannot run here without the other services: "
            f"set WELLPOSED_{missing[0].upper()}_ADDRESS or --server"
        )
    # Every service calls the verifier, and a generator resumes its jobs, which need the assembler.
    wanted = {*needs, "verifier", *(["assembler"] if "generator" in needs else [])}
    return tuple(name for name in SERVICES if name in wanted and getattr(remote, name) is None)
