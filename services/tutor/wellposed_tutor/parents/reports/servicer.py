"""ReportService."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sqlalchemy import Connection

from wellposed.v1 import report_pb2 as pb
from wellposed.v1.report_pb2_grpc import ReportServiceServicer
from wellposed_runtime import clock
from wellposed_runtime.database import Database
from wellposed_tutor.parents import store as families
from wellposed_tutor.parents import weeks
from wellposed_tutor.parents.reports import schedule, store
from wellposed_tutor.parents.tables import reports
from wellposed_tutor.people import names
from wellposed_tutor.people import store as people
from wellposed_tutor.people.tables import learners, parent_links

if TYPE_CHECKING:
    from wellposed_runtime.models.client import Model


class Reports(ReportServiceServicer):
    def __init__(self, database: Database, model: Model | None) -> None:
        self._database = database
        self._model = model

    async def CreateReport(
        self, request: pb.CreateReportRequest, _: object
    ) -> pb.CreateReportResponse:
        link, now = await self._database.read(_link, request), clock.now()
        monday = weeks.monday_of(weeks.day_of(now, link.message.time_zone)) - weeks.WEEK
        name = await schedule.make(self._database, self._model, link, monday, now)
        return pb.CreateReportResponse(report=await self._database.read(store.get, name))

    async def GetReport(self, request: pb.GetReportRequest, _: object) -> pb.GetReportResponse:
        return pb.GetReportResponse(report=await self._database.read(store.get, request.name))

    async def ListReports(
        self, request: pb.ListReportsRequest, _: object
    ) -> pb.ListReportsResponse:
        where = [reports.c.state == request.state] if request.state else []
        if request.parent:
            where.append(parent_links.c.parent == names.checked("parents", request.parent))
        if request.learner:
            where.append(learners.c.name == names.checked("learners", request.learner))
        found, token = await self._database.read(store.page, request, *where)
        return pb.ListReportsResponse(reports=found, next_page_token=token)

    async def RetryReport(
        self, request: pb.RetryReportRequest, _: object
    ) -> pb.RetryReportResponse:
        return pb.RetryReportResponse(report=await self._database.write(store.retry, request.name))


def _link(connection: Connection, request: pb.CreateReportRequest) -> families.Link:
    learner = people.learner(connection, request.learner)
    return families.link_to(connection, learner.id, request.parent)
