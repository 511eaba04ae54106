"""`wellposed serve`."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from wellposed_cli import options


class Service(StrEnum):
    GENERATOR = "generator"
    ASSEMBLER = "assembler"
    VERIFIER = "verifier"


def serve(
    services: Annotated[
        list[Service] | None, Argument(help="The services to run. All of them if none is named.")
    ] = None,
    listen: Annotated[
        str,
        Option(
            metavar="HOST:PORT",
            envvar="WELLPOSED_LISTEN",
            help="Where to take calls. Port 0 takes a free one, which the first log line gives.",
        ),
    ] = "127.0.0.1:50051",
    data: options.Data = None,
) -> None:
    """Serve the gRPC API, with health checks and reflection, until stopped."""
    import asyncio

    from wellposed_cli.connect import addresses
    from wellposed_cli.host.daemon import run
    from wellposed_cli.host.settings import Settings

    names = tuple(dict.fromkeys(service.value for service in services or Service))
    asyncio.run(run(Settings(names, peers=addresses(None), data=data, listen=listen)))
