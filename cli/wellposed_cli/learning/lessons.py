"""Shows a lesson as text, and saves its page and its video."""

import mimetypes
import webbrowser

from wellposed.v1 import lesson_pb2 as pb
from wellposed_cli.learning.sitting import Sitting


def show(sitting: Sitting) -> None:
    screen, words = sitting.screen, sitting.words
    standard = bool(sitting.folder.chosen("standard"))
    lesson = sitting.tutor.lesson(sitting.atom, sitting.explanation, standard)
    screen.page(lesson.text, words("talk.more"))
    stem = f"{sitting.atom.removeprefix('atoms/')}-{lesson.explanation}"
    page = sitting.save(f"{stem}.html", lesson.html.encode())
    sitting.page = page.as_uri() if page else ""
    if page:
        kind = "interactive" if lesson.kind == pb.LESSON_KIND_INTERACTIVE else "standard"
        screen.say(words(f"lesson.{kind}"), f"  {page}")
    sitting.video = _fetch_video(sitting, stem)
    if page and screen.is_terminal:
        screen.add(words("lesson.open_video" if sitting.video else "lesson.open"))


def turn_to_other(sitting: Sitting) -> None:
    first = sitting.explanation == pb.LESSON_EXPLANATION_FIRST
    sitting.explanation = pb.LESSON_EXPLANATION_SECOND if first else pb.LESSON_EXPLANATION_FIRST


def switch_kind(sitting: Sitting) -> None:
    standard = not sitting.folder.chosen("standard")
    sitting.folder.choose("standard", "yes" if standard else "")
    sitting.tell("lesson.standard_on" if standard else "lesson.standard_off")


def browse(sitting: Sitting, address: str) -> None:
    if sitting.screen.is_terminal and webbrowser.open(address):
        sitting.tell("lesson.opened")
    else:
        sitting.screen.say(sitting.words("lesson.no_browser"), f"  {address}")


def _fetch_video(sitting: Sitting, stem: str) -> str:
    """Its address, if it has one."""
    found = sitting.tutor.video(sitting.atom, sitting.explanation)
    if found is None:
        return ""
    if found.url:
        sitting.screen.add(sitting.words("lesson.video"), f"  {found.url}")
        return found.url
    ending = mimetypes.guess_extension(found.video.media_type) or ""
    file = sitting.folder.save(stem + ending, found.video.content)
    if file is None:
        return ""
    sitting.folder.save(f"{stem}.vtt", found.video.captions.encode())
    sitting.screen.add(sitting.words("lesson.video"), f"  {file}")
    return file.as_uri()
