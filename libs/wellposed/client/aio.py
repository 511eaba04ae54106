"""The asyncio client."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from functools import cache, cached_property
from typing import Any, Self, Unpack

import grpc

from wellposed.client import requests
from wellposed.client.base import BaseClient
from wellposed.client.connection import Attempts, Route, with_request_id
from wellposed.client.exports import DEADLINES, ExportOptions, FormatName, export_request
from wellposed.client.requests import PaperOptions, Schema
from wellposed.v1.generator_pb2 import JOB_STATE_SUCCEEDED, Job, WatchJobRequest
from wellposed.v1.paper_pb2 import Paper


class AsyncClient(BaseClient["_Channel"]):
    """`Client` for asyncio: the same methods and stubs, to be awaited."""

    def _channel(self, route: Route) -> "_Channel":
        return _Channel(route, self._credentials)

    async def make_paper(
        self, schemas: Schema | Sequence[Schema], **options: Unpack[PaperOptions]
    ) -> Paper:
        """Certify the schemas' pools, and assemble a paper from them."""
        pools = [(await self.generate(schema)).pool for schema in requests.as_list(schemas)]
        return await self.assemble(pools, **options)

    async def generate(
        self, schema: Schema, on_progress: Callable[[Job], None] | None = None
    ) -> Job:
        """Run a job to its end, through restarts of the services."""
        job = (await self.generator.CreateJob(requests.job_request(schema))).job
        watch = requests.JobWatch(self._patience)
        while True:
            async for update in self.generator.WatchJob(WatchJobRequest(name=job.name)):
                if on_progress:
                    on_progress(update.job)
                job = update.job
                watch.check(job)
            if job.state == JOB_STATE_SUCCEEDED:
                return job

    async def assemble(self, pools: Sequence[str], **options: Unpack[PaperOptions]) -> Paper:
        """Assemble a paper from sealed pools."""
        return (await self.assembler.CreatePaper(requests.paper_request(pools, options))).paper

    async def render(self, paper: Paper | str) -> dict[str, bytes]:
        """The files of a paper, or of the stored paper with this name, by their names."""
        files = (await self.assembler.RenderPaper(requests.render_request(paper))).files
        return {file.name: file.content for file in files}

    async def export(
        self, paper: Paper | str, format: FormatName, **options: Unpack[ExportOptions]
    ) -> bytes:
        """A paper, or the stored paper with this name, as a file for another program."""
        request = export_request(paper, format, **options)
        timeout = DEADLINES * self._routes["assembler"].timeout
        return (await self.assembler.ExportPaper(request, timeout=timeout)).file.content

    async def close(self) -> None:
        for channel in self._channels.values():
            await channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class _Channel:
    """As much of a grpc.aio.Channel as a stub uses, with the route's rules around each call."""

    def __init__(self, route: Route, credentials: grpc.ChannelCredentials | None) -> None:
        self._route = route
        self._credentials = credentials

    @cached_property
    def _channel(self) -> grpc.aio.Channel:
        target, options = self._route.target, self._route.options
        if self._credentials and not self._route.is_socket:
            return grpc.aio.secure_channel(target, self._credentials, options)
        return grpc.aio.insecure_channel(target, options)

    async def close(self) -> None:
        if "_channel" in vars(self):
            await self._channel.close(None)

    def unary_unary(self, path: str, **codecs: Any) -> Callable[..., Any]:
        method = cache(lambda: self._channel.unary_unary(path, **codecs))

        async def call(request: Any, timeout: float | None = None, metadata: Any = ()) -> Any:
            request, attempts = with_request_id(request), Attempts(self._route)
            timeout = timeout or self._route.timeout
            while True:
                headers = (*self._route.metadata(), *metadata)
                try:
                    return await method()(request, timeout=timeout, metadata=headers)
                except grpc.RpcError as error:
                    await asyncio.sleep(attempts.pause_after(error))

        return call

    def unary_stream(self, path: str, **codecs: Any) -> Callable[..., AsyncIterator[Any]]:
        """Each message of our streams is complete, so a broken one is simply opened again."""
        method = cache(lambda: self._channel.unary_stream(path, **codecs))

        async def call(
            request: Any, timeout: float | None = None, metadata: Any = ()
        ) -> AsyncIterator[Any]:
            attempts = Attempts(self._route)
            while True:
                headers = (*self._route.metadata(), *metadata)
                stream = method()(request, timeout=timeout, metadata=headers)
                try:
                    async for message in stream:
                        yield message
                        attempts.reset()
                    return
                except grpc.RpcError as error:
                    await asyncio.sleep(attempts.pause_after(error))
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
