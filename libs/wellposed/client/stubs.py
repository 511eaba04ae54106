"""The stub of every service, for both clients.

A stub is made, and its contract imported, when it is first used: most programs call only a few.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

if TYPE_CHECKING:
    from wellposed.client.aio import AsyncClient
    from wellposed.client.blocking import Client
    from wellposed.v1.algebra_pb2_grpc import AlgebraServiceAsyncStub, AlgebraServiceStub
    from wellposed.v1.assembler_pb2_grpc import (
        AssemblerServiceAsyncStub,
        AssemblerServiceStub,
        PoolServiceAsyncStub,
        PoolServiceStub,
    )
    from wellposed.v1.assignment_pb2_grpc import AssignmentServiceAsyncStub, AssignmentServiceStub
    from wellposed.v1.atom_pb2_grpc import AtomServiceAsyncStub, AtomServiceStub
    from wellposed.v1.attempt_pb2_grpc import AttemptServiceAsyncStub, AttemptServiceStub
    from wellposed.v1.chain_pb2_grpc import ChainServiceAsyncStub, ChainServiceStub
    from wellposed.v1.child_pb2_grpc import ChildServiceAsyncStub, ChildServiceStub
    from wellposed.v1.class_set_pb2_grpc import ClassSetServiceAsyncStub, ClassSetServiceStub
    from wellposed.v1.diagnosis_pb2_grpc import DiagnosisServiceAsyncStub, DiagnosisServiceStub
    from wellposed.v1.generator_pb2_grpc import GeneratorServiceAsyncStub, GeneratorServiceStub
    from wellposed.v1.hint_pb2_grpc import HintServiceAsyncStub, HintServiceStub
    from wellposed.v1.interest_link_pb2_grpc import (
        InterestLinkServiceAsyncStub,
        InterestLinkServiceStub,
    )
    from wellposed.v1.interest_pb2_grpc import InterestServiceAsyncStub, InterestServiceStub
    from wellposed.v1.learner_data_pb2_grpc import (
        LearnerDataServiceAsyncStub,
        LearnerDataServiceStub,
    )
    from wellposed.v1.ledger_pb2_grpc import LedgerServiceAsyncStub, LedgerServiceStub
    from wellposed.v1.lesson_pb2_grpc import (
        LessonPreparationServiceAsyncStub,
        LessonPreparationServiceStub,
        LessonServiceAsyncStub,
        LessonServiceStub,
    )
    from wellposed.v1.mastery_pb2_grpc import MasteryServiceAsyncStub, MasteryServiceStub
    from wellposed.v1.parent_pb2_grpc import ParentServiceAsyncStub, ParentServiceStub
    from wellposed.v1.path_pb2_grpc import PathServiceAsyncStub, PathServiceStub
    from wellposed.v1.people_pb2_grpc import PeopleServiceAsyncStub, PeopleServiceStub
    from wellposed.v1.practice_pb2_grpc import PracticeServiceAsyncStub, PracticeServiceStub
    from wellposed.v1.quiz_pb2_grpc import QuizServiceAsyncStub, QuizServiceStub
    from wellposed.v1.report_pb2_grpc import ReportServiceAsyncStub, ReportServiceStub
    from wellposed.v1.teach_back_pb2_grpc import TeachBackServiceAsyncStub, TeachBackServiceStub
    from wellposed.v1.tenant_pb2_grpc import TenantServiceAsyncStub, TenantServiceStub
    from wellposed.v1.verifier_pb2_grpc import VerifierServiceAsyncStub, VerifierServiceStub

Blocking = TypeVar("Blocking")
Awaited = TypeVar("Awaited")


class Stub(Generic[Blocking, Awaited]):
    """A client's attribute. `process` is a field of Addresses, and `file` names a proto file."""

    def __init__(self, process: str, file: str, service: str) -> None:
        self.process, self.file, self.service = process, file, service

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, client: None, owner: type) -> Stub[Blocking, Awaited]: ...
    @overload
    def __get__(self, client: Client, owner: type) -> Blocking: ...
    @overload
    def __get__(self, client: AsyncClient, owner: type) -> Awaited: ...
    def __get__(self, client: Any, owner: type) -> Any:
        if client is None:
            return self
        module = import_module(f"wellposed.v1.{self.file}_pb2_grpc")
        stub = getattr(module, f"{self.service}Stub")(client._channels[self.process])
        return vars(client).setdefault(self._name, stub)


class Stubs:
    generator: Stub[GeneratorServiceStub, GeneratorServiceAsyncStub] = Stub(
        "generator", "generator", "GeneratorService"
    )
    chain: Stub[ChainServiceStub, ChainServiceAsyncStub] = Stub(
        "generator", "chain", "ChainService"
    )
    tenant: Stub[TenantServiceStub, TenantServiceAsyncStub] = Stub(
        "generator", "tenant", "TenantService"
    )
    assembler: Stub[AssemblerServiceStub, AssemblerServiceAsyncStub] = Stub(
        "assembler", "assembler", "AssemblerService"
    )
    pools: Stub[PoolServiceStub, PoolServiceAsyncStub] = Stub(
        "assembler", "assembler", "PoolService"
    )
    ledgers: Stub[LedgerServiceStub, LedgerServiceAsyncStub] = Stub(
        "assembler", "ledger", "LedgerService"
    )
    class_sets: Stub[ClassSetServiceStub, ClassSetServiceAsyncStub] = Stub(
        "assembler", "class_set", "ClassSetService"
    )
    verifier: Stub[VerifierServiceStub, VerifierServiceAsyncStub] = Stub(
        "verifier", "verifier", "VerifierService"
    )
    algebra: Stub[AlgebraServiceStub, AlgebraServiceAsyncStub] = Stub(
        "verifier", "algebra", "AlgebraService"
    )
    people: Stub[PeopleServiceStub, PeopleServiceAsyncStub] = Stub(
        "tutor", "people", "PeopleService"
    )
    hints: Stub[HintServiceStub, HintServiceAsyncStub] = Stub("tutor", "hint", "HintService")
    quizzes: Stub[QuizServiceStub, QuizServiceAsyncStub] = Stub("tutor", "quiz", "QuizService")
    assignments: Stub[AssignmentServiceStub, AssignmentServiceAsyncStub] = Stub(
        "tutor", "assignment", "AssignmentService"
    )
    attempts: Stub[AttemptServiceStub, AttemptServiceAsyncStub] = Stub(
        "tutor", "attempt", "AttemptService"
    )
    atoms: Stub[AtomServiceStub, AtomServiceAsyncStub] = Stub("tutor", "atom", "AtomService")
    path: Stub[PathServiceStub, PathServiceAsyncStub] = Stub("tutor", "path", "PathService")
    diagnoses: Stub[DiagnosisServiceStub, DiagnosisServiceAsyncStub] = Stub(
        "tutor", "diagnosis", "DiagnosisService"
    )
    teach_backs: Stub[TeachBackServiceStub, TeachBackServiceAsyncStub] = Stub(
        "tutor", "teach_back", "TeachBackService"
    )
    practice: Stub[PracticeServiceStub, PracticeServiceAsyncStub] = Stub(
        "tutor", "practice", "PracticeService"
    )
    interests: Stub[InterestServiceStub, InterestServiceAsyncStub] = Stub(
        "tutor", "interest", "InterestService"
    )
    interest_links: Stub[InterestLinkServiceStub, InterestLinkServiceAsyncStub] = Stub(
        "tutor", "interest_link", "InterestLinkService"
    )
    lessons: Stub[LessonServiceStub, LessonServiceAsyncStub] = Stub(
        "tutor", "lesson", "LessonService"
    )
    lesson_preparation: Stub[LessonPreparationServiceStub, LessonPreparationServiceAsyncStub] = (
        Stub("tutor", "lesson", "LessonPreparationService")
    )
    mastery: Stub[MasteryServiceStub, MasteryServiceAsyncStub] = Stub(
        "tutor", "mastery", "MasteryService"
    )
    parents: Stub[ParentServiceStub, ParentServiceAsyncStub] = Stub(
        "tutor", "parent", "ParentService"
    )
    children: Stub[ChildServiceStub, ChildServiceAsyncStub] = Stub("tutor", "child", "ChildService")
    reports: Stub[ReportServiceStub, ReportServiceAsyncStub] = Stub(
        "tutor", "report", "ReportService"
    )
    learner_data: Stub[LearnerDataServiceStub, LearnerDataServiceAsyncStub] = Stub(
        "tutor", "learner_data", "LearnerDataService"
    )
