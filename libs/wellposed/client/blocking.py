"""The blocking client."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import Any, Self, Unpack

import grpc

from wellposed.client import requests
from wellposed.client.base import BaseClient
from wellposed.client.connection import Attempts, Metadata, Route, with_request_id
from wellposed.client.conversation import Conversation
from wellposed.client.exports import DEADLINES, ExportOptions, FormatName, export_request
from wellposed.client.requests import PaperOptions, Schema
from wellposed.v1.generator_pb2 import JOB_STATE_SUCCEEDED, Job, WatchJobRequest
from wellposed.v1.hint_pb2 import OpenDialogueRequest
from wellposed.v1.paper_pb2 import Paper


class Client(BaseClient["_Channel"]):
    """Goes from schemas to papers, and offers every call of the contracts through its stubs.

    Every call has a deadline, is tried again while its service cannot be reached, and raises
    WellposedError. A client can be shared between threads.
    """

    def _channel(self, route: Route) -> "_Channel":
        return _Channel(route, self._credentials)

    def make_paper(
        self, schemas: Schema | Sequence[Schema], **options: Unpack[PaperOptions]
    ) -> Paper:
        """Certify the schemas' pools, and assemble a paper from them."""
        pools = [self.generate(schema).pool for schema in requests.as_list(schemas)]
        return self.assemble(pools, **options)

    def generate(self, schema: Schema, on_progress: Callable[[Job], None] | None = None) -> Job:
        """Run a job to its end, through restarts of the services."""
        job = self.generator.CreateJob(requests.job_request(schema)).job
        watch = requests.JobWatch(self._patience)
        while True:
            for update in self.generator.WatchJob(WatchJobRequest(name=job.name)):
                if on_progress:
                    on_progress(update.job)
                job = update.job
                watch.check(job)
            if job.state == JOB_STATE_SUCCEEDED:
                return job

    def assemble(self, pools: Sequence[str], **options: Unpack[PaperOptions]) -> Paper:
        """Assemble a paper from sealed pools."""
        return self.assembler.CreatePaper(requests.paper_request(pools, options)).paper

    def render(self, paper: Paper | str) -> dict[str, bytes]:
        """The files of a paper, or of the stored paper with this name, by their names."""
        files = self.assembler.RenderPaper(requests.render_request(paper)).files
        return {file.name: file.content for file in files}

    def export(
        self, paper: Paper | str, format: FormatName, **options: Unpack[ExportOptions]
    ) -> bytes:
        """A paper, or the stored paper with this name, as a file for another program."""
        request = export_request(paper, format, **options)
        timeout = DEADLINES * self._routes["assembler"].timeout
        return self.assembler.ExportPaper(request, timeout=timeout).file.content

    def converse(self, problem: str | OpenDialogueRequest, metadata: Metadata = ()) -> Conversation:
        """Open a hint dialogue. A string is the learner's own statement."""
        request = OpenDialogueRequest(statement=problem) if isinstance(problem, str) else problem
        connect = partial(self.hints.Converse, metadata=tuple(metadata))
        return Conversation(connect, self._routes["tutor"], request)

    def close(self) -> None:
        for channel in self._channels.values():
            channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Channel:
    """As much of a grpc.Channel as a stub uses, with the route's rules around each call."""

    def __init__(self, route: Route, credentials: grpc.ChannelCredentials | None) -> None:
        self._route = route
        self._credentials = credentials

    @cached_property
    def _channel(self) -> grpc.Channel:
        if self._credentials and not self._route.is_socket:
            return grpc.secure_channel(self._route.target, self._credentials, self._route.options)
        return grpc.insecure_channel(self._route.target, self._route.options)

    def close(self) -> None:
        if "_channel" in vars(self):
            self._channel.close()

    def unary_unary(self, path: str, **codecs: Any) -> Callable[..., Any]:
        method = cache(lambda: self._channel.unary_unary(path, **codecs))

        def call(request: Any, timeout: float | None = None, metadata: Any = ()) -> Any:
            request, attempts = with_request_id(request), Attempts(self._route)
            while True:
                headers = (*self._route.metadata(), *metadata)
                try:
                    return method()(request, timeout or self._route.timeout, headers)
                except grpc.RpcError as error:
                    time.sleep(attempts.pause_after(error))

        return call

    def unary_stream(self, path: str, **codecs: Any) -> Callable[..., Iterator[Any]]:
        """Each message of our streams is complete, so a broken one is simply opened again."""

        def call(request: Any, timeout: float | None = None, metadata: Any = ()) -> Iterator[Any]:
            attempts = Attempts(self._route)
            while True:
                headers = (*self._route.metadata(), *metadata)
                stream: Any = self._channel.unary_stream(path, **codecs)(request, timeout, headers)
                try:
                    for message in stream:
                        yield message
                        attempts.reset()
                    return
                except grpc.RpcError as error:
                    time.sleep(attempts.pause_after(error))
                finally:
                    stream.cancel()

        return call

    def stream_stream(self, path: str, **codecs: Any) -> Callable[..., Any]:
        """gRPC's own call, with its own errors: only its caller knows what to send again."""

        def call(requests: Any = None, timeout: float | None = None, metadata: Any = ()) -> Any:
            headers = (*self._route.metadata(), *metadata)
            method = self._channel.stream_stream(path, **codecs)
            return method(requests, timeout=timeout, metadata=headers)

        return call
