"""The settings and routes of a client, whichever way it waits."""

from collections.abc import Callable
from typing import Generic, TypeVar

import grpc

from wellposed.client.connection import Addresses, Metadata, Route
from wellposed.client.stubs import Stubs

Channel = TypeVar("Channel")


class BaseClient(Stubs, Generic[Channel]):
    def __init__(
        self,
        address: str | Addresses,
        *,
        token: str | Callable[[], str] | None = None,
        credentials: grpc.ChannelCredentials | None = None,
        timeout: float = 120,
        patience: float = 30,
        metadata: Callable[[], Metadata] = tuple,
    ) -> None:
        """Nothing connects until the first call.

        Args:
            address: HOST:PORT of a server with all the services, or one address for each.
            token: a bearer token, or a function that gives a fresh one for each call.
            credentials: for TLS, such as `grpc.ssl_channel_credentials()`.
            timeout: the deadline of each try at a call, in seconds. Streams have none.
            patience: how long to keep trying a service that cannot be reached, in seconds.
            metadata: a function that gives further headers for each call.
        """

        def headers() -> Metadata:
            bearer = token() if callable(token) else token
            return (*metadata(), *([("authorization", f"Bearer {bearer}")] if bearer else []))

        self._credentials = credentials
        self._patience = patience
        self._routes = {
            service: Route(service, target, timeout, patience, headers)
            for service, target in vars(Addresses.of(address)).items()
        }
        self._channels = {name: self._channel(route) for name, route in self._routes.items()}

    def _channel(self, route: Route) -> Channel:
        raise NotImplementedError
