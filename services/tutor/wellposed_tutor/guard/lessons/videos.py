"""The check for a video, whose pictures no gate can read.

It writes the script again from the stored worked examples, and passes a video only if the files
are just what the command writes for that script and those bytes.
"""

import logging
from collections.abc import Collection
from pathlib import Path

from wellposed_runtime.errors import Refused
from wellposed_tutor.guard.passes import Screened, ScreenedFile
from wellposed_tutor.guard.stamp import STAMP
from wellposed_tutor.path.lessons.content import Which
from wellposed_tutor.path.lessons.videos import manifest, scenes
from wellposed_tutor.path.lessons.videos.script import script

log = logging.getLogger(__name__)


class Absent(Exception):
    """There is no video that may be sent. The message names no path, since a learner reads it."""


def screen(
    folder: Path, atom: str, which: Which, language: str, own: Collection[str]
) -> tuple[ScreenedFile, Screened]:
    """The video and its captions. `own` holds the fingerprints of the learner's own problems."""
    told = script(atom, which, language)
    try:
        video = (folder / manifest.video_name(told)).read_bytes()
        expected = manifest.files_of(told, video).items()
        differing = [name for name, content in expected if (folder / name).read_bytes() != content]
    except FileNotFoundError:
        raise Absent("it has not been rendered") from None
    except OSError as error:
        log.warning("video not readable", extra={"video": told.name, "reason": error.strerror})
        raise Absent("its files cannot be read") from None
    if differing:
        log.warning("video must be rendered again", extra={"video": told.name})
        raise Absent("its files were changed, or were rendered from another version of the lesson")
    if any(fingerprint in own for fingerprint in told.fingerprints):
        raise Refused(
            "VIDEO_WITHHELD",
            "this video works through one of your own problems: "
            "read the standard lesson's page, or watch the other explanation",
        )
    return ScreenedFile(STAMP, video), Screened(STAMP, scenes.webvtt(told))
