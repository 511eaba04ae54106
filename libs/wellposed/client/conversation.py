"""A hint dialogue over a stream that is opened again whenever it breaks."""

import queue
import time
import uuid
from collections.abc import Callable
from typing import Any, Self

import grpc

from wellposed.client.connection import Attempts, Route
from wellposed.v1.hint_pb2 import (
    ConverseRequest,
    ConverseResponse,
    OpenDialogueRequest,
    Reply,
    TakeTurnRequest,
)


class Conversation:
    """`Client.converse` makes one. It is for one thread at a time.

    Attributes:
        opening: the first response, with the greeting and any earlier turns.
        dialogue: the dialogue as of the latest reply.
    """

    def __init__(
        self, connect: Callable[..., Any], route: Route, request: OpenDialogueRequest
    ) -> None:
        self._connect, self._route, self._request = connect, route, request
        self._outgoing = queue.SimpleQueue[ConverseRequest | None]()
        self._stream: Any = None
        self.opening = self._patiently(self._open)
        self.dialogue = self.opening.dialogue
        self._request = OpenDialogueRequest(name=self.dialogue.name)

    def say(self, text: str) -> Reply:
        """Take a turn. It counts once, however often it has to be sent."""
        turn = TakeTurnRequest(text=text, request_id=str(uuid.uuid4()))

        def exchange() -> ConverseResponse:
            if self._stream is None:
                self._open()
            return self._send(ConverseRequest(turn=turn))

        response = self._patiently(exchange)
        self.dialogue = response.dialogue
        return response.reply

    def close(self) -> None:
        if self._stream is not None:
            self._outgoing.put(None)
            self._stream.cancel()
            self._stream = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self) -> ConverseResponse:
        self._outgoing = queue.SimpleQueue()
        self._stream = self._connect(iter(self._outgoing.get, None))
        return self._send(ConverseRequest(open=self._request))

    def _send(self, request: ConverseRequest) -> ConverseResponse:
        self._outgoing.put(request)
        response: ConverseResponse = next(self._stream)
        return response

    def _patiently(self, exchange: Callable[[], ConverseResponse]) -> ConverseResponse:
        attempts = Attempts(self._route)
        while True:
            try:
                return exchange()
            except grpc.RpcError as error:
                self.close()
                time.sleep(attempts.pause_after(error))
