"""Reads the learner's next line, and carries out the commands that come before it."""

from collections.abc import Callable
from functools import partial
from typing import Final

from wellposed_cli.learning import hearing, interests, lessons, parents, views, wording
from wellposed_cli.learning.hearing import Command
from wellposed_cli.learning.screen import Stopped
from wellposed_cli.learning.sitting import Sitting

_LONGEST: Final = 2000


class GoTo(Exception):
    """The learner wants another atom."""

    def __init__(self, atom: str) -> None:
        self.atom = atom


class Retry(Exception):
    """The learner wants the diagnosis again."""


def ask(sitting: Sitting, remind: Callable[[], None]) -> str | None:
    """What they say, or None if they skip. `remind` shows the question again after a command."""
    while True:
        line = sitting.screen.read()
        command = hearing.command(line)
        if len(line) > _LONGEST:
            sitting.tell("talk.too_long")
        elif command and command.name == "skip":
            return None
        elif command and command.name != "hint":
            _obey(sitting, command)
            remind()
        elif line:
            return line


def pause(sitting: Sitting) -> None:
    """Gives time to read before more scrolls by. A pipe needs none, and loses no line to it."""
    while sitting.screen.is_terminal:
        sitting.tell("talk.go_on")
        command = hearing.command(sitting.screen.read())
        if command is None or command.name in ("skip", "hint"):
            return
        _obey(sitting, command)


def show_map(sitting: Sitting) -> None:
    seen = sitting.tutor.map()
    count = sum(map(views.is_mastered, seen.standings))
    sitting.screen.heading(sitting.words("map.title", count=count, total=len(seen.standings)))
    sitting.screen.add(*views.map_rows(seen, sitting.atom or seen.next_atom, sitting.words))


def _obey(sitting: Sitting, command: Command) -> None:
    match command.name:
        case "quit":
            raise Stopped
        case "help":
            title, *rows = wording.load(sitting.words.language)["help"].values()
            sitting.screen.say(title, *(f"  {row}" for row in rows))
        case "map":
            show_map(sitting)
        case "interests":
            interests.choose(sitting, partial(ask, sitting))
        case "parent":
            parents.choose(sitting, partial(ask, sitting))
        case "standard":
            lessons.switch_kind(sitting)
        case "lesson" if sitting.atom:
            lessons.show(sitting)
        case "open" | "video" if sitting.atom:
            if not sitting.page:
                lessons.show(sitting)
            if address := sitting.page if command.name == "open" else sitting.video:
                lessons.browse(sitting, address)
            elif command.name == "video":
                sitting.tell("lesson.no_video")
        case "topic" if sitting.placed:
            _go(sitting, command.number)
        case "retry" if sitting.may_retry:
            raise Retry
        case _:
            sitting.tell("talk.not_now")


def _go(sitting: Sitting, number: int | None) -> None:
    seen = sitting.tutor.map()
    if number is None and seen.next_atom not in ("", sitting.atom):
        raise GoTo(seen.next_atom)
    if number is None or not 1 <= number <= len(seen.standings):
        show_map(sitting)
        sitting.tell("map.which")
        return
    wanted = seen.standings[number - 1]
    if not wanted.locked:
        raise GoTo(wanted.atom.name)
    titles = [each.atom.title for each in seen.standings if each.atom.name in wanted.locked_by]
    sitting.tell("map.needs", titles=sitting.words.listed(titles))
