"""AssignmentService."""

from wellposed.client import AsyncClient
from wellposed.v1 import assignment_pb2 as pb
from wellposed.v1.assignment_pb2_grpc import AssignmentServiceServicer
from wellposed_runtime.database import Database
from wellposed_tutor.quizzes import assigning, assignment_store, reports


class Assignments(AssignmentServiceServicer):
    def __init__(self, database: Database, peers: AsyncClient) -> None:
        self._database = database
        self._peers = peers

    async def CreateAssignment(
        self, request: pb.CreateAssignmentRequest, _: object
    ) -> pb.CreateAssignmentResponse:
        return await assigning.create(self._database, self._peers, request)

    async def GetAssignment(
        self, request: pb.GetAssignmentRequest, _: object
    ) -> pb.GetAssignmentResponse:
        stored = await self._database.read(assignment_store.find, request.name)
        return pb.GetAssignmentResponse(assignment=stored.message)

    async def ListAssignments(
        self, request: pb.ListAssignmentsRequest, _: object
    ) -> pb.ListAssignmentsResponse:
        return await self._database.read(assignment_store.list_assignments, request)

    async def UpdateAssignment(
        self, request: pb.UpdateAssignmentRequest, _: object
    ) -> pb.UpdateAssignmentResponse:
        changed = await self._database.write(assignment_store.edit, request)
        return pb.UpdateAssignmentResponse(assignment=changed)

    async def SyncAssignment(
        self, request: pb.SyncAssignmentRequest, _: object
    ) -> pb.SyncAssignmentResponse:
        return await assigning.sync(self._database, self._peers, request)

    async def DeleteAssignment(
        self, request: pb.DeleteAssignmentRequest, _: object
    ) -> pb.DeleteAssignmentResponse:
        await self._database.write(assignment_store.remove, request.name)
        return pb.DeleteAssignmentResponse()

    async def GetAssignmentSummary(
        self, request: pb.GetAssignmentSummaryRequest, _: object
    ) -> pb.GetAssignmentSummaryResponse:
        return await self._database.read(reports.of_assignment, request.name)
