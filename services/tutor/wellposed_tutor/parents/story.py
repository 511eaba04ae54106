"""Chooses the sentences about a week. Good news comes first, and a decline is never dwelt on."""

from dataclasses import dataclass
from typing import Final

from wellposed_tutor.guard import Gate
from wellposed_tutor.parents.sharing import Shared
from wellposed_tutor.parents.wording import Sentence, Words
from wellposed_tutor.path import atoms
from wellposed_tutor.path.atoms import Atom

_ENOUGH_TO_COMPARE: Final = 5
_MOST_TOPICS: Final = 3


@dataclass(frozen=True)
class Story:
    headline: Sentence
    learned: list[Sentence]
    gains: list[Sentence]
    blind_spots: list[Sentence]
    next: list[Sentence]


def tell(view: Shared, words: Words) -> Story:
    new = _in_order(view.map.new if view.map else [])
    learned = [_about("growth.topic", atom, words) for atom in new]
    blind_spots = _blind_spots(view, words)
    return Story(_headline(view), learned, _gains(view), blind_spots, _next(view, words, new))


def current(view: Shared) -> Atom | None:
    """The atom that the path offers next, worked out from the shared map alone."""
    if view.map is None:
        return None
    done = set(view.map.mastered)
    ahead = [a for a in atoms.load() if a.id not in done and done.issuperset(a.prerequisites)]
    begun = [atom for atom in ahead if atom.id in view.map.begun]
    return next(iter(begun or ahead), None)


def position(view: Shared) -> dict[str, int]:
    mastered = _in_order(view.map.mastered if view.map else [])
    return {"count": len(mastered), "total": len(atoms.load())}


def _headline(view: Shared) -> Sentence:
    if view.map and current(view) is None:
        return Sentence("headline.finished")
    counts = {
        "new": len(view.map.new) if view.map else 0,
        "days": sum(map(bool, view.time.days)) if view.time else 0,
        "so_far": position(view)["count"],
        "questions": view.scores.questions if view.scores else 0,
    }
    for key, count in counts.items():
        if count:
            return Sentence(f"headline.{key}", {"count": count})
    if view.map:
        return Sentence("headline.begun" if view.map.begun else "headline.ready")
    return Sentence("headline.plain" if view.parts else "headline.private")


def _gains(view: Shared) -> list[Sentence]:
    gains = []
    if (scores := view.scores) and (
        min(scores.questions, scores.questions_before) >= _ENOUGH_TO_COMPARE
    ):
        now = round(100 * scores.right / scores.questions)
        before = round(100 * scores.right_before / scores.questions_before)
        if now > before:
            gains.append(Sentence("growth.scores", {"now": now, "before": before}))
    if (time := view.time) and 0 < time.week_before < sum(time.days):
        gains.append(Sentence("growth.time", {"count": sum(time.days) - time.week_before}))
    return gains


def _blind_spots(view: Shared, words: Words) -> list[Sentence]:
    begun = [atom for atom in view.map.begun if atom not in view.weak] if view.map else []
    topics = [_about("blind.weak", atom, words) for atom in _in_order(view.weak)]
    topics += [_about("blind.begun", atom, words) for atom in _in_order(begun)]
    keys = [key for name in view.mistakes or () if words.has(key := f"mistake.{name}")]
    slips = [Sentence("blind.mistake", {"mistake": words.of(key)}) for key in keys]
    return topics[:_MOST_TOPICS] + slips


def _next(view: Shared, words: Words, new: list[Atom]) -> list[Sentence]:
    steps = []
    if view.map and (atom := current(view)):
        key = "next.go_on" if atom.id in view.map.begun else "next.start"
        steps.append(_about(key, atom, words))
    if new:
        return [*steps, _about("next.teach", new[-1], words)]
    return [*steps, Sentence("next.ask" if view.map and view.map.begun else "next.cheer")]


def _about(key: str, atom: Atom, words: Words) -> Sentence:
    return Sentence(key, {"topic": Gate.prose(atom.title[words.language])})


def _in_order(ids: list[str]) -> list[Atom]:
    return [atom for atom in atoms.load() if atom.id in ids]
