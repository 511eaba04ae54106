"""Answers GetLessonVideo, for a learner who has entered the atom."""

import asyncio

from wellposed.v1 import lesson_pb2 as pb
from wellposed_runtime.errors import NotFound
from wellposed_tutor.guard import Sealed, seal
from wellposed_tutor.guard.lessons import videos
from wellposed_tutor.path.lessons.making import Visit
from wellposed_tutor.path.lessons.videos.manifest import MEDIA_TYPE
from wellposed_tutor.path.lessons.videos.settings import VideoSettings


async def video_for(visit: Visit, settings: VideoSettings) -> Sealed[pb.GetLessonVideoResponse]:
    if address := settings.addresses.get((visit.atom.id, visit.language)):
        return seal(pb.GetLessonVideoResponse(url=address))
    try:
        if settings.folder is None:
            raise videos.Absent("it has no folder of videos")
        file, captions = await asyncio.to_thread(
            videos.screen, settings.folder, visit.atom.id, visit.which, visit.language, visit.own
        )
    except videos.Absent as cause:
        message = (
            f"this server has no video for {visit.atom.name}: {cause}. "
            "The standard lesson's page has the same examples"
        )
        raise NotFound("VIDEO_NOT_FOUND", message) from None
    video = pb.LessonVideo(content=file.content, media_type=MEDIA_TYPE, captions=captions.text)
    return seal(pb.GetLessonVideoResponse(video=video), file, captions)
