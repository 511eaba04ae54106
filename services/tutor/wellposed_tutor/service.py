"""The tutor, ready for a host."""

import asyncio

import grpc

from wellposed.client import AsyncClient
from wellposed.v1 import (
    attempt_pb2,
    child_pb2,
    diagnosis_pb2,
    hint_pb2,
    interest_pb2,
    lesson_pb2,
    path_pb2,
    practice_pb2,
    teach_back_pb2,
)
from wellposed.v1.assignment_pb2_grpc import add_AssignmentServiceServicer_to_server
from wellposed.v1.atom_pb2_grpc import add_AtomServiceServicer_to_server
from wellposed.v1.interest_link_pb2_grpc import add_InterestLinkServiceServicer_to_server
from wellposed.v1.learner_data_pb2_grpc import add_LearnerDataServiceServicer_to_server
from wellposed.v1.mastery_pb2_grpc import add_MasteryServiceServicer_to_server
from wellposed.v1.parent_pb2_grpc import add_ParentServiceServicer_to_server
from wellposed.v1.people_pb2_grpc import add_PeopleServiceServicer_to_server
from wellposed.v1.quiz_pb2_grpc import add_QuizServiceServicer_to_server
from wellposed.v1.report_pb2_grpc import add_ReportServiceServicer_to_server
from wellposed_runtime import expiry
from wellposed_runtime.bus import Bus
from wellposed_runtime.database import Database
from wellposed_tutor import retention
from wellposed_tutor.guard import Gate, outlet
from wellposed_tutor.hints.servicer import Hints
from wellposed_tutor.hints.tutoring import Tutoring
from wellposed_tutor.hints.voice import Voice
from wellposed_tutor.parents.child_servicer import Children
from wellposed_tutor.parents.export.servicer import LearnerData
from wellposed_tutor.parents.parent_servicer import Parents
from wellposed_tutor.parents.reports import schedule
from wellposed_tutor.parents.reports.delivery import Courier
from wellposed_tutor.parents.reports.servicer import Reports
from wellposed_tutor.path.diagnosis.servicer import Diagnoses
from wellposed_tutor.path.estimate.servicer import Mastery
from wellposed_tutor.path.explaining.servicer import TeachBacks
from wellposed_tutor.path.interests.link_servicer import InterestLinks
from wellposed_tutor.path.interests.servicer import Interests
from wellposed_tutor.path.interests.theming import Themes
from wellposed_tutor.path.lessons.making import Maker
from wellposed_tutor.path.lessons.servicer import Lessons, Preparation
from wellposed_tutor.path.practice.servicer import Practices
from wellposed_tutor.path.progress.atom_servicer import Atoms
from wellposed_tutor.path.progress.servicer import Paths
from wellposed_tutor.people.servicer import People
from wellposed_tutor.quizzes import submission
from wellposed_tutor.quizzes.assignment_servicer import Assignments
from wellposed_tutor.quizzes.attempt_servicer import Attempts
from wellposed_tutor.quizzes.quiz_servicer import Quizzes
from wellposed_tutor.settings import TutorSettings
from wellposed_tutor.storage import outbox, request_ids


class Service:
    def __init__(
        self,
        database: Database,
        bus: Bus,
        peers: AsyncClient,
        settings: TutorSettings | None = None,
        voice: Voice | None = None,
    ) -> None:
        self._database = database
        self._bus = bus
        self._peers = peers
        self._settings = settings or TutorSettings()
        self._voice = voice
        self._model = voice.model if voice else None

    def add_to(self, server: grpc.aio.Server) -> None:
        add_PeopleServiceServicer_to_server(People(self._database, self._peers), server)
        add_MasteryServiceServicer_to_server(Mastery(self._database), server)
        add_QuizServiceServicer_to_server(Quizzes(self._database, self._peers), server)
        add_AssignmentServiceServicer_to_server(Assignments(self._database, self._peers), server)
        attempts = Attempts(self._database, self._peers)
        outlet.serve(attempt_pb2.DESCRIPTOR, "AttemptService", attempts, server)
        add_AtomServiceServicer_to_server(Atoms(self._database), server)
        outlet.serve(path_pb2.DESCRIPTOR, "PathService", Paths(self._database), server)
        diagnoses = Diagnoses(self._database, self._peers)
        outlet.serve(diagnosis_pb2.DESCRIPTOR, "DiagnosisService", diagnoses, server)
        outlet.serve(interest_pb2.DESCRIPTOR, "InterestService", Interests(self._database), server)
        links = InterestLinks(self._database, self._peers)
        add_InterestLinkServiceServicer_to_server(links, server)
        themes = Themes(self._database, self._peers)
        practices = Practices(self._database, self._peers, themes.for_practice)
        outlet.serve(practice_pb2.DESCRIPTOR, "PracticeService", practices, server)
        gate = Gate(self._peers)
        rounds = self._settings.hint_rounds
        tutoring = Tutoring(self._database, self._peers, gate, rounds, self._voice)
        outlet.serve(hint_pb2.DESCRIPTOR, "HintService", Hints(tutoring), server)
        teach_backs = TeachBacks(self._database, self._peers, self._voice)
        outlet.serve(teach_back_pb2.DESCRIPTOR, "TeachBackService", teach_backs, server)
        maker = Maker(
            self._database, self._peers, self._model, themes.for_example, themes.for_opening
        )
        lessons = Lessons(maker, self._settings.videos)
        outlet.serve(lesson_pb2.DESCRIPTOR, "LessonService", lessons, server)
        outlet.serve(lesson_pb2.DESCRIPTOR, "LessonPreparationService", Preparation(maker), server)
        add_ParentServiceServicer_to_server(Parents(self._database), server)
        add_ReportServiceServicer_to_server(Reports(self._database, self._model), server)
        add_LearnerDataServiceServicer_to_server(LearnerData(self._database, self._peers), server)
        children = Children(self._database, self._peers)
        outlet.serve(child_pb2.DESCRIPTOR, "ChildService", children, server)

    async def run(self) -> None:
        """Work until cancelled."""
        async with asyncio.TaskGroup() as group:
            group.create_task(submission.close_tests(self._database, self._peers))
            group.create_task(retention.run(self._database, self._settings.dialogue_days))
            group.create_task(schedule.run(self._database, self._model))
            group.create_task(Courier(self._database, self._settings.delivery).run())
            group.create_task(outbox.relay(self._database, self._bus))
            group.create_task(expiry.run(self._database, request_ids.table, outbox.table))
