"""`wellposed recertify`."""

from typing import Annotated

from typer import Argument, Exit

from wellposed_cli import exits, options


def recertify(
    pools: Annotated[
        list[str] | None,
        Argument(metavar="[pools/ID]...", help="All the tenant's sealed pools if none is named."),
    ] = None,
    server: options.Server = None,
    data: options.Data = None,
) -> None:
    """Have today's verifier certify stored pools again, and withdraw the items that now fail.

    Exits with 1 if any is withdrawn.
    """
    from wellposed.client import WellposedError, pages
    from wellposed.v1.assembler_pb2 import ListPoolsRequest, RecertifyPoolRequest
    from wellposed.v1.pool_pb2 import POOL_STATE_SEALED
    from wellposed_cli.connect import addresses, connect

    if not (data or addresses(server).assembler):
        raise exits.BadInput("there are no stored pools without --data or a server")
    if data and not data.is_dir():
        raise exits.BadInput(f"{data}: no such folder")
    withdrawn = 0
    with connect(("assembler",), server, data) as client:
        names = pools or [
            pool.name
            for page in pages(client.pools.ListPools, ListPoolsRequest())
            for pool in page.pools
            if pool.state == POOL_STATE_SEALED
        ]
        for name in names:
            try:
                *_, last = client.pools.RecertifyPool(RecertifyPoolRequest(name=name))
            except WellposedError as error:
                if pools or error.reason != "FAMILY_NOT_SUPPORTED":
                    raise
                exits.warn(f"{name} is left as it is: {error}")
                continue
            withdrawn += last.withdrawn
            left = f"{last.pool.report.unique:,} left"
            print(f"{name} ({last.pool.schema.name}): {last.withdrawn:,} withdrawn, {left}")
    if withdrawn:
        raise Exit(exits.MATHEMATICS_SAYS_NO)
