"""QuizService."""

from wellposed.client import AsyncClient
from wellposed.v1 import quiz_pb2 as pb
from wellposed.v1.quiz_pb2_grpc import QuizServiceServicer
from wellposed_runtime.database import Database
from wellposed_tutor.quizzes import drafting, quiz_store, repeats, reports


class Quizzes(QuizServiceServicer):
    def __init__(self, database: Database, peers: AsyncClient) -> None:
        self._database = database
        self._peers = peers

    async def CreateQuiz(self, request: pb.CreateQuizRequest, _: object) -> pb.CreateQuizResponse:
        if first := await self._database.write(repeats.earlier, request):
            quiz = (await self._database.read(quiz_store.find, first)).message
        else:
            draft = await drafting.new(self._peers, request)
            quiz = await self._database.write(quiz_store.create, request, draft)
        return pb.CreateQuizResponse(quiz=quiz)

    async def GetQuiz(self, request: pb.GetQuizRequest, _: object) -> pb.GetQuizResponse:
        stored = await self._database.read(quiz_store.find, request.name)
        return pb.GetQuizResponse(quiz=stored.message)

    async def ListQuizzes(
        self, request: pb.ListQuizzesRequest, _: object
    ) -> pb.ListQuizzesResponse:
        return await self._database.read(quiz_store.list_quizzes, request)

    async def UpdateQuiz(self, request: pb.UpdateQuizRequest, _: object) -> pb.UpdateQuizResponse:
        repeated = await self._database.write(repeats.earlier, request)
        stored = await self._database.read(quiz_store.find, request.name)
        if repeated:
            return pb.UpdateQuizResponse(quiz=stored.message)
        stored.require_draft()
        after = await drafting.edited(self._peers, stored.message, request)
        quiz = await self._database.write(quiz_store.edit, request, stored.message, after)
        return pb.UpdateQuizResponse(quiz=quiz)

    async def PublishQuiz(
        self, request: pb.PublishQuizRequest, _: object
    ) -> pb.PublishQuizResponse:
        quiz = await self._database.write(quiz_store.publish, request.name)
        return pb.PublishQuizResponse(quiz=quiz)

    async def DeleteQuiz(self, request: pb.DeleteQuizRequest, _: object) -> pb.DeleteQuizResponse:
        await self._database.write(quiz_store.remove, request.name)
        return pb.DeleteQuizResponse()

    async def GetQuizSummary(
        self, request: pb.GetQuizSummaryRequest, _: object
    ) -> pb.GetQuizSummaryResponse:
        summary = await self._database.read(reports.of_quiz, request.name)
        return pb.GetQuizSummaryResponse(summary=summary)

    async def ListAttemptReports(
        self, request: pb.ListAttemptReportsRequest, _: object
    ) -> pb.ListAttemptReportsResponse:
        return await self._database.read(reports.page_of_quiz, request)

    async def GetAttemptReport(
        self, request: pb.GetAttemptReportRequest, _: object
    ) -> pb.GetAttemptReportResponse:
        report = await self._database.read(reports.of_attempt, request.attempt)
        return pb.GetAttemptReportResponse(report=report)
