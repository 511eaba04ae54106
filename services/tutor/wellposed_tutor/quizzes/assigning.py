"""Gives work to a class. Sheets become questions first, outside the transaction that gives them."""

import unicodedata
from collections.abc import Collection, Sequence

from wellposed.client import AsyncClient, WellposedError
from wellposed.v1 import assignment_pb2 as pb
from wellposed.v1.class_set_pb2 import ClassSet, GetClassSetRequest
from wellposed_runtime import clock
from wellposed_runtime.database import Database
from wellposed_runtime.errors import NotFound, invalid
from wellposed_runtime.resources import checked_name
from wellposed_tutor.people import names
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import assignment_store, questions, repeats, terms
from wellposed_tutor.quizzes.assignment_store import Sheets


async def create(
    database: Database, peers: AsyncClient, request: pb.CreateAssignmentRequest
) -> pb.CreateAssignmentResponse:
    if first := await database.write(repeats.earlier, request):
        return await database.read(assignment_store.as_created, first)
    new = _asked_for(request)
    sheets: Sheets = {}
    if new.HasField("class_set"):
        school_class = await database.read(people.school_class, new.school_class)
        class_set = await _fetch(peers, new.class_set)
        new.title = new.title or terms.inherited_title(class_set.title)
        terms.check_title(new.title)
        sheets = await _sheets(peers, class_set, set(school_class.message.learners), new.kinds)
    return await database.write(assignment_store.create, request, new, sheets)


async def sync(
    database: Database, peers: AsyncClient, request: pb.SyncAssignmentRequest
) -> pb.SyncAssignmentResponse:
    stored = await database.read(assignment_store.find, request.name)
    if request.class_set and stored.quiz_id:
        raise invalid("class_set is for an assignment of a class set, and this is of a quiz")
    sheets: Sheets = {}
    missing = [] if stored.quiz_id else await database.read(assignment_store.left_out, stored)
    if missing:
        try:
            class_set = await _fetch(peers, request.class_set or stored.message.class_set)
        except NotFound:
            if request.class_set:
                raise
        else:
            sheets = await _sheets(peers, class_set, set(missing), stored.message.kinds)
    return await database.write(assignment_store.sync, request.name, sheets)


def _asked_for(request: pb.CreateAssignmentRequest) -> pb.ClassAssignment:
    new = pb.ClassAssignment(
        title=request.title,
        school_class=names.checked("classes", request.school_class),
        kinds=request.kinds,
        mode=request.mode,
        review_policy=request.review_policy,
    )
    if request.HasField("quiz"):
        new.quiz = checked_name("quizzes", request.quiz)
    if request.HasField("class_set"):
        new.class_set = checked_name("classSets", request.class_set)
    if request.HasField("due_time"):
        due = clock.moment(request.due_time)
        if due <= clock.now():
            raise invalid("due_time is in the past")
        new.due_time.CopyFrom(clock.timestamp(due))
    terms.check_assignment(new)
    return new


async def _fetch(peers: AsyncClient, name: str) -> ClassSet:
    name = checked_name("classSets", name)
    try:
        return (await peers.class_sets.GetClassSet(GetClassSetRequest(name=name))).class_set
    except WellposedError as error:
        if error.reason == "CLASS_SET_NOT_FOUND":
            raise NotFound(error.reason, f"there is no class set {name}") from None
        raise


async def _sheets(
    peers: AsyncClient, class_set: ClassSet, learners: Collection[str], kinds: Sequence[terms.Kind]
) -> Sheets:
    """Those learners' sheets, all made together, since each call to the verifier has its cost."""
    wanted = {
        name: await questions.wanted_from(peers, sheet.paper, kinds)
        for sheet in class_set.sheets
        if (name := unicodedata.normalize("NFC", sheet.pupil)) in learners
    }
    everything = [each for sheet in wanted.values() for each in sheet]
    made = iter(await questions.make(peers, everything, class_set.language or "en"))
    return {name: [next(made) for _ in sheet] for name, sheet in wanted.items()}
