"""One run, from the welcome to the goodbye. Where to go on is read from the tutor, each time."""

import contextlib
from functools import partial
from typing import NoReturn

from wellposed.v1.path_pb2 import ATOM_STATUS_IN_PROGRESS
from wellposed_cli.learning import diagnosis, interests, parents, prompt, topic
from wellposed_cli.learning.screen import Stopped
from wellposed_cli.learning.sitting import Sitting


def run(sitting: Sitting, name: str) -> None:
    with contextlib.suppress(Stopped, KeyboardInterrupt):
        _welcome(sitting, name)
        _walk(sitting)
    sitting.tell("talk.bye")


def _welcome(sitting: Sitting, name: str) -> None:
    known = sitting.tutor.interests().asked
    sitting.screen.heading(sitting.words("talk.hello" if name else "talk.hello_unnamed", name=name))
    sitting.screen.add(sitting.words("talk.back" if known else "talk.first"))
    parents.show_notes(sitting)
    if not known:
        interests.choose(sitting, partial(prompt.ask, sitting))


def _walk(sitting: Sitting) -> NoReturn:
    wanted, retry = "", False
    while True:
        try:
            if retry or not sitting.placed:
                diagnosis.take(sitting, again=retry)
            _visit(sitting, wanted)
            wanted, retry = "", False
        except prompt.GoTo as going:
            wanted, retry = going.atom, False
        except prompt.Retry:
            wanted, retry = "", True


def _visit(sitting: Sitting, wanted: str) -> None:
    """The atom that they asked for, or the one that they left, or the one that the map suggests."""
    seen = sitting.tutor.map()
    places = {each.atom.name: place for place, each in enumerate(seen.standings)}
    begun = [
        each.atom.name
        for each in seen.standings
        if each.status == ATOM_STATUS_IN_PROGRESS and not each.locked
    ]
    left = sitting.folder.chosen("topic")
    if atom := wanted or (left if left in begun else seen.next_atom):
        topic.learn(sitting, places[atom] + 1, seen.standings[places[atom]])
        return
    sitting.atom = ""
    sitting.tell("talk.finished")
    prompt.ask(sitting, lambda: None)
