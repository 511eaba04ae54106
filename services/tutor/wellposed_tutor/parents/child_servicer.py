"""ChildService: every call about parents, and about their own data, that a learner may make."""

from sqlalchemy import Connection

from wellposed.client import AsyncClient
from wellposed.v1 import child_pb2 as pb
from wellposed.v1.people_pb2 import ParentLink
from wellposed_runtime import clock
from wellposed_runtime.database import Database
from wellposed_runtime.errors import invalid
from wellposed_tutor.guard import Gate, Screened, Sealed, own_data, seal
from wellposed_tutor.parents import dashboard, notes, store
from wellposed_tutor.parents.export import pages
from wellposed_tutor.parents.parent_servicer import dashboard_of
from wellposed_tutor.parents.sharing import Part
from wellposed_tutor.parents.wording import Words
from wellposed_tutor.people import store as people
from wellposed_tutor.people.tables import parent_links


class Children:
    def __init__(self, database: Database, peers: AsyncClient) -> None:
        self._database = database
        self._peers = peers

    async def GetParentAccess(
        self, _request: pb.GetParentAccessRequest, _: object
    ) -> Sealed[pb.GetParentAccessResponse]:
        access, names = await self._database.read(_access)
        return seal(pb.GetParentAccessResponse(access=access), *names)

    async def UpdateParentAccess(
        self, request: pb.UpdateParentAccessRequest, _: object
    ) -> Sealed[pb.UpdateParentAccessResponse]:
        if not set(request.shared) <= set(dashboard.PARTS.values()):
            raise invalid("shared may hold only the map, time, scores and mistakes")
        parts = frozenset(part for part, n in dashboard.PARTS.items() if n in request.shared)
        await self._database.write(_choose, parts)
        access, names = await self._database.read(_access)
        return seal(pb.UpdateParentAccessResponse(access=access), *names)

    async def PreviewDashboard(
        self, request: pb.PreviewDashboardRequest, _: object
    ) -> Sealed[pb.PreviewDashboardResponse]:
        built = await self._database.read(_preview, request.parent)
        response = pb.PreviewDashboardResponse(dashboard=built.message, page=built.page.text)
        return seal(response, built.page, *built.passed)

    async def ListUnreadNotes(
        self, request: pb.ListUnreadNotesRequest, _: object
    ) -> Sealed[pb.ListUnreadNotesResponse]:
        found, token = await self._database.read(notes.unread, request)
        response = pb.ListUnreadNotesResponse(next_page_token=token)
        for note in found:
            response.notes.add(
                name=note.name,
                sender=_following(note.sender),
                text=note.text.text,
                create_time=clock.timestamp(note.time),
            )
        names = (Gate.label(note.sender.display_name) for note in found)
        return seal(response, *names, *(note.text for note in found))

    async def MarkNotesRead(
        self, request: pb.MarkNotesReadRequest, _: object
    ) -> Sealed[pb.MarkNotesReadResponse]:
        await self._database.write(notes.mark_read, request.names)
        return seal(pb.MarkNotesReadResponse())

    async def ExportOwnData(
        self, request: pb.ExportOwnDataRequest, _: object
    ) -> Sealed[pb.ExportOwnDataResponse]:
        learner = await self._database.read(people.calling_learner)
        rows, token = await pages.page(self._database, self._peers, learner, request)
        released = await self._database.read(store.released, learner.id)
        lines = [
            own_data.line(table, row, store.may_be_told(row.get("source", "quizzes/"), released))
            for table, row in rows
        ]
        texts = [line.text for line in lines]
        return seal(pb.ExportOwnDataResponse(lines=texts, next_page_token=token), *lines)


def _choose(connection: Connection, parts: frozenset[Part]) -> None:
    store.choose(connection, people.calling_learner(connection).id, parts)


def _access(connection: Connection) -> tuple[pb.ParentAccess, list[Screened]]:
    learner_id = people.calling_learner(connection).id
    links = [ln.message for ln in store.links(connection, parent_links.c.learner_id == learner_id)]
    shared = dashboard.listed(store.choice(connection, learner_id))
    access = pb.ParentAccess(shared=shared, parents=map(_following, links))
    return access, [Gate.label(link.display_name) for link in links]


def _following(link: ParentLink) -> pb.FollowingParent:
    return pb.FollowingParent(parent=link.parent, display_name=Gate.label(link.display_name).text)


def _preview(connection: Connection, parent: str) -> dashboard.Built:
    learner = people.calling_learner(connection)
    reader = store.link_to(connection, learner.id, parent).message if parent else learner.message
    words = Words(reader.language, learner.message.display_name)
    return dashboard_of(connection, learner.id, reader.time_zone, words)
