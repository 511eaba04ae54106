"""The asyncio client."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from functools import cache, cached_property
from typing import Any, Self, Unpack, cast

import grpc

from wellposed.client import requests
from wellposed.client.base import BaseClient
from wellposed.client.connection import Attempts, Route, with_request_id
from wellposed.client.exports import DEADLINES, ExportOptions, FormatName, export_request
from wellposed.client.requests import PaperOptions, Schema
from wellposed.v1.algebra_pb2_grpc import AlgebraServiceStub
from wellposed.v1.assembler_pb2_grpc import AssemblerServiceStub, PoolServiceStub
from wellposed.v1.assignment_pb2_grpc import AssignmentServiceStub
from wellposed.v1.atom_pb2_grpc import AtomServiceStub
from wellposed.v1.attempt_pb2_grpc import AttemptServiceStub
from wellposed.v1.chain_pb2_grpc import ChainServiceStub
from wellposed.v1.child_pb2_grpc import ChildServiceStub
from wellposed.v1.class_set_pb2_grpc import ClassSetServiceStub
from wellposed.v1.diagnosis_pb2_grpc import DiagnosisServiceStub
from wellposed.v1.generator_pb2 import JOB_STATE_SUCCEEDED, Job, WatchJobRequest
from wellposed.v1.generator_pb2_grpc import GeneratorServiceStub
from wellposed.v1.hint_pb2_grpc import HintServiceStub
from wellposed.v1.interest_link_pb2_grpc import InterestLinkServiceStub
from wellposed.v1.interest_pb2_grpc import InterestServiceStub
from wellposed.v1.learner_data_pb2_grpc import LearnerDataServiceStub
from wellposed.v1.ledger_pb2_grpc import LedgerServiceStub
from wellposed.v1.lesson_pb2_grpc import LessonPreparationServiceStub, LessonServiceStub
from wellposed.v1.mastery_pb2_grpc import MasteryServiceStub
from wellposed.v1.paper_pb2 import Paper
from wellposed.v1.parent_pb2_grpc import ParentServiceStub
from wellposed.v1.path_pb2_grpc import PathServiceStub
from wellposed.v1.people_pb2_grpc import PeopleServiceStub
from wellposed.v1.practice_pb2_grpc import PracticeServiceStub
from wellposed.v1.quiz_pb2_grpc import QuizServiceStub
from wellposed.v1.report_pb2_grpc import ReportServiceStub
from wellposed.v1.teach_back_pb2_grpc import TeachBackServiceStub
from wellposed.v1.tenant_pb2_grpc import TenantServiceStub
from wellposed.v1.verifier_pb2_grpc import VerifierServiceStub


class AsyncClient(BaseClient):
    """`Client` for asyncio: the same methods and stubs, to be awaited."""

    def _connect(self) -> None:
        self._channels = [_Channel(route, self._credentials) for route in self._routes.values()]
        generator, assembler, verifier, tutor = cast(list[grpc.aio.Channel], self._channels)
        self.generator = GeneratorServiceStub(generator)
        self.chain = ChainServiceStub(generator)
        self.tenant = TenantServiceStub(generator)
        self.assembler = AssemblerServiceStub(assembler)
        self.pools = PoolServiceStub(assembler)
        self.ledgers = LedgerServiceStub(assembler)
        self.class_sets = ClassSetServiceStub(assembler)
        self.verifier = VerifierServiceStub(verifier)
        self.algebra = AlgebraServiceStub(verifier)
        self.people = PeopleServiceStub(tutor)
        self.hints = HintServiceStub(tutor)
        self.quizzes = QuizServiceStub(tutor)
        self.assignments = AssignmentServiceStub(tutor)
        self.attempts = AttemptServiceStub(tutor)
        self.atoms = AtomServiceStub(tutor)
        self.path = PathServiceStub(tutor)
        self.diagnoses = DiagnosisServiceStub(tutor)
        self.teach_backs = TeachBackServiceStub(tutor)
        self.practice = PracticeServiceStub(tutor)
        self.interests = InterestServiceStub(tutor)
        self.interest_links = InterestLinkServiceStub(tutor)
        self.lessons = LessonServiceStub(tutor)
        self.lesson_preparation = LessonPreparationServiceStub(tutor)
        self.mastery = MasteryServiceStub(tutor)
        self.parents = ParentServiceStub(tutor)
        self.children = ChildServiceStub(tutor)
        self.reports = ReportServiceStub(tutor)
        self.learner_data = LearnerDataServiceStub(tutor)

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
        for channel in self._channels:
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
