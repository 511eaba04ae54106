"""ParentService: every call that a parent may make."""

from sqlalchemy import Connection, select

from wellposed.v1 import parent_pb2 as pb
from wellposed.v1.parent_pb2_grpc import ParentServiceServicer
from wellposed.v1.people_pb2 import Learner
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.database import Database
from wellposed_runtime.errors import Denied
from wellposed_tutor.parents import dashboard, notes, store, weeks
from wellposed_tutor.parents.reports import store as reports
from wellposed_tutor.parents.wording import Words
from wellposed_tutor.people.tables import learners, parent_links


class Parents(ParentServiceServicer):
    def __init__(self, database: Database) -> None:
        self._database = database

    async def ListChildren(
        self, request: pb.ListChildrenRequest, _: object
    ) -> pb.ListChildrenResponse:
        return await self._database.read(_children, request)

    async def GetDashboard(
        self, request: pb.GetDashboardRequest, _: object
    ) -> pb.GetDashboardResponse:
        return await self._database.read(_dashboard, request.learner)

    async def ListChildReports(
        self, request: pb.ListChildReportsRequest, _: object
    ) -> pb.ListChildReportsResponse:
        return await self._database.read(_reports, request)

    async def SendEncouragement(
        self, request: pb.SendEncouragementRequest, _: object
    ) -> pb.SendEncouragementResponse:
        return await self._database.write(notes.send, request, clock.now())


def dashboard_of(
    connection: Connection, learner_id: int, zone: str, words: Words
) -> dashboard.Built:
    today = weeks.day_of(clock.now(), zone)
    return dashboard.build(store.shared(connection, learner_id, zone, today, over=False), words)


def _children(connection: Connection, request: pb.ListChildrenRequest) -> pb.ListChildrenResponse:
    if caller.current.get().role is not caller.Role.PARENT:
        raise Denied("PERMISSION_DENIED", "only a parent, or an admin acting for one, may do this")
    query = select(parent_links.c.id, learners.c.record).join_from(parent_links, learners)
    own = parent_links.c.tenant == caller.tenant(), parent_links.c.parent == store.calling_parent()
    rows, token = paging.page(connection, query.where(*own), [parent_links.c.id], request)
    response = pb.ListChildrenResponse(next_page_token=token)
    for child in (Learner.FromString(row.record) for row in rows):
        response.children.add(learner=child.name, display_name=child.display_name)
    return response


def _dashboard(connection: Connection, learner: str) -> pb.GetDashboardResponse:
    link = store.callers_link(connection, learner)
    words = Words(link.message.language, link.child.display_name)
    built = dashboard_of(connection, link.learner_id, link.message.time_zone, words)
    cheers = [pb.CheerLabel(cheer=c, text=words.of(key).text) for c, key in notes.CHEERS.items()]
    return pb.GetDashboardResponse(dashboard=built.message, page=built.page.text, cheers=cheers)


def _reports(
    connection: Connection, request: pb.ListChildReportsRequest
) -> pb.ListChildReportsResponse:
    link = store.callers_link(connection, request.learner)
    found, token = reports.page(connection, request, parent_links.c.id == link.id)
    return pb.ListChildReportsResponse(reports=found, next_page_token=token)
