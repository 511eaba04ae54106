"""LessonService and LessonPreparationService."""

from itertools import product
from typing import Final

from sqlalchemy import Connection

from wellposed.v1 import lesson_pb2 as pb
from wellposed_runtime.errors import Refused, Unavailable, invalid
from wellposed_runtime.models.failures import ModelFailed
from wellposed_tutor.guard import Sealed, lessons, seal
from wellposed_tutor.languages import LANGUAGES, checked_language
from wellposed_tutor.path import atoms, progress
from wellposed_tutor.path.lessons import content, standard
from wellposed_tutor.path.lessons.making import Maker, Visit
from wellposed_tutor.path.lessons.videos.serving import video_for
from wellposed_tutor.path.lessons.videos.settings import VideoSettings
from wellposed_tutor.path.lessons.worked import NotVerified
from wellposed_tutor.people import store as people

_WHICH: Final[dict[int, content.Which]] = {
    pb.LESSON_EXPLANATION_UNSPECIFIED: "first",
    pb.LESSON_EXPLANATION_FIRST: "first",
    pb.LESSON_EXPLANATION_SECOND: "second",
}


class Lessons:
    def __init__(self, maker: Maker, videos: VideoSettings) -> None:
        self._maker = maker
        self._videos = videos

    async def GetLesson(
        self, request: pb.GetLessonRequest, _: object
    ) -> Sealed[pb.GetLessonResponse]:
        if request.kind not in pb.LessonKind.values():
            raise invalid("the kind of lesson must be interactive or standard")
        visit = await self._maker.database.write(enter, request)
        page = await self._maker.page(visit, interactive=request.kind != pb.LESSON_KIND_STANDARD)
        response = pb.GetLessonResponse(
            html=page.html.text,
            text=page.text.text,
            kind=pb.LESSON_KIND_INTERACTIVE if page.interactive else pb.LESSON_KIND_STANDARD,
            explanation=request.explanation or pb.LESSON_EXPLANATION_FIRST,
        )
        return seal(response, page.html, page.text)

    async def GetLessonVideo(
        self, request: pb.GetLessonVideoRequest, _: object
    ) -> Sealed[pb.GetLessonVideoResponse]:
        visit = await self._maker.database.write(enter, request)
        return await video_for(visit, self._videos)


class Preparation:
    def __init__(self, maker: Maker) -> None:
        self._maker = maker

    async def PrepareLessons(
        self, request: pb.PrepareLessonsRequest, _: object
    ) -> Sealed[pb.PrepareLessonsResponse]:
        atom = atoms.load().named(request.atom)
        try:
            made = [
                await self._maker.prepare(standard.lesson(atom.id, which, language))
                for which, language in product(content.EXPLANATIONS, LANGUAGES)
            ]
        except NotVerified as error:
            message = f"the verifier did not confirm a lesson of {atom.name}: {error}"
            raise Refused("LESSON_NOT_VERIFIED", message) from error
        except ModelFailed as error:
            raise Unavailable("MODEL_UNAVAILABLE", f"the model failed: {error}") from error
        return seal(pb.PrepareLessonsResponse(made_count=sum(made), reused_count=made.count(False)))


def enter(connection: Connection, request: pb.GetLessonRequest | pb.GetLessonVideoRequest) -> Visit:
    """The calling learner begins the atom, which must be unlocked."""
    checked_language(request.language)
    if request.explanation not in _WHICH:
        raise invalid("the explanation must be the first or the second")
    atom, learner = atoms.load().named(request.atom), people.calling_learner(connection)
    progress.note_activity(connection, learner.id)
    progress.begin(connection, learner.id, atom)
    language = request.language or learner.message.language
    own = lessons.own_problems(connection, learner.id)
    return Visit(learner, atom, _WHICH[request.explanation], language, own)
