"""A shared week as data and as a page. Parent and child get the same, so all of it is screened."""

from dataclasses import dataclass
from typing import Final

from wellposed.v1 import dashboard_pb2 as pb
from wellposed_tutor.guard import Gate, Screened, figures
from wellposed_tutor.parents import story, wording
from wellposed_tutor.parents.sharing import Map, Part, Shared
from wellposed_tutor.parents.wording import Words
from wellposed_tutor.path import atoms

PARTS: Final = {
    Part.MAP: pb.SHARED_PART_MAP,
    Part.TIME: pb.SHARED_PART_TIME,
    Part.SCORES: pb.SHARED_PART_SCORES,
    Part.MISTAKES: pb.SHARED_PART_MISTAKES,
}


@dataclass(frozen=True)
class Built:
    message: pb.Dashboard
    page: Screened
    passed: list[Screened]
    """The texts of the message."""


def listed(parts: frozenset[Part]) -> list[pb.SharedPart.ValueType]:
    return [number for part, number in PARTS.items() if part in parts]


def build(view: Shared, words: Words) -> Built:
    passed: list[Screened] = []

    def text(screened: Screened) -> str:
        passed.append(screened)
        return screened.text

    told = story.tell(view, words)
    message = pb.Dashboard(
        child=text(Gate.label(words.display_name)),
        language=words.language,
        week_start=view.monday.isoformat(),
        shared=listed(view.parts),
        headline=text(words.say(told.headline)),
        growth=[text(words.say(each)) for each in told.learned + told.gains],
        blind_spots=[text(words.say(each)) for each in told.blind_spots],
        next=[text(words.say(each)) for each in told.next],
    )
    if view.map:
        message.map.mastered, current = story.position(view)["count"], story.current(view)
        for atom in atoms.load():
            light = _light(atom.id, view.map, view.weak)
            message.map.topics.add(
                atom=atom.name,
                title=text(Gate.prose(atom.title[words.language])),
                light=f"TOPIC_LIGHT_{light.upper()}",
                label=text(words.of(f"light.{light}")),
                new=atom.id in view.map.new,
                current=atom == current,
            )
    if time := view.time:
        spent = pb.DashboardTime(minutes=sum(time.days), day_minutes=time.days, streak=time.streak)
        message.time.CopyFrom(spent)
    if scores := view.scores:
        message.scores.CopyFrom(pb.DashboardScores(questions=scores.questions, right=scores.right))
    captions = _captions(view, message, words)
    return Built(message, figures.page(__package__, "dashboard", message, passed, captions), passed)


def _light(atom: str, shared: Map, weak: list[str]) -> str:
    if atom in shared.mastered:
        return "green"
    if atom in weak:
        return "red"
    return "amber" if atom in shared.begun else "off"


def _captions(view: Shared, message: pb.Dashboard, words: Words) -> dict[str, Screened]:
    scores = message.scores
    return {
        **{key: words.of(f"page.{key}") for key in wording.load(words.language)["page"]},
        **{f"day{number}": words.weekday(number) for number in range(7)},
        "week": words.week(view.monday),
        "position": words.of("figure.position", **story.position(view)),
        "minutes": words.of("figure.minutes", count=message.time.minutes),
        "streak": words.of("figure.streak", count=message.time.streak),
        "marks": words.of(
            "figure.scores" if scores.questions else "figure.no_scores",
            right=scores.right,
            count=scores.questions,
        ),
    }
