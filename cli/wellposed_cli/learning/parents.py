"""Notes from a parent, what a parent sees, and the learner's say in that."""

from functools import partial
from typing import Final

from wellposed.v1 import dashboard_pb2 as pb
from wellposed_cli.learning import hearing, views
from wellposed_cli.learning.sitting import Ask, Sitting

_PARTS: Final = {
    pb.SHARED_PART_MAP: "parents.part_map",
    pb.SHARED_PART_TIME: "parents.part_time",
    pb.SHARED_PART_SCORES: "parents.part_scores",
    pb.SHARED_PART_MISTAKES: "parents.part_mistakes",
}


def show_notes(sitting: Sitting) -> None:
    for note in sitting.tutor.unread():
        name = note.sender.display_name or sitting.words("parents.someone")
        sitting.tell("parents.note", name=name, text=note.text)
        sitting.tutor.mark_read(note.name)


def choose(sitting: Sitting, ask: Ask) -> None:
    """Each switch holds at once, and the view is shown again as it now is."""
    show, parts = partial(_show, sitting), list(_PARTS)
    show()
    while (line := ask(show)) is not None and not hearing.is_reply(line, "done"):
        # By number alone: "keep my map private" names a part, and must not switch it on.
        if places := hearing.numbers(line, len(parts)):
            sitting.tutor.share(set(sitting.tutor.access().shared) ^ {parts[p] for p in places})
            show()
        else:
            sitting.tell("parents.how")


def _show(sitting: Sitting) -> None:
    screen, words = sitting.screen, sitting.words
    access, preview = sitting.tutor.access(), sitting.tutor.dashboard()
    names = [each.display_name or words("parents.someone") for each in access.parents]
    screen.heading(words("parents.title"))
    screen.add(words("parents.following" if names else "parents.nobody", names=words.listed(names)))
    screen.say(*views.dashboard(preview.dashboard, words))
    if page := sitting.save("parent.html", preview.page.encode()):
        screen.add(words("parents.page"), f"  {page}")
    states = {True: words("parents.shared"), False: words("parents.private")}
    rows = [f"[{states[part in access.shared]}] {words(key)}" for part, key in _PARTS.items()]
    screen.say(words("parents.choose"), *views.numbered(rows), words("parents.how"))
