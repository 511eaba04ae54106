"""The tutor's messages as lines of text. A state is told by a mark and a word, never by colour."""

from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len

from wellposed.v1 import path_pb2
from wellposed.v1.attempt_pb2 import ShownQuestion
from wellposed.v1.dashboard_pb2 import TOPIC_LIGHT_AMBER, TOPIC_LIGHT_RED, Dashboard
from wellposed_cli.learning.wording import Words

_MARKS: Final = {"mastered": "✓", "weak": "!", "learning": "~", "open": "o", "locked": "-"}


def is_mastered(standing: path_pb2.AtomStanding) -> bool:
    return standing.status == path_pb2.ATOM_STATUS_MASTERED


def map_rows(seen: path_pb2.LearnerMap, here: str, words: Words) -> list[str]:
    labels = {state: words(f"map.{state}") for state in _MARKS}
    width = max(map(cell_len, labels.values()))
    rows = []
    for number, standing in enumerate(seen.standings, 1):
        state = _state(standing)
        label = labels[state] + " " * (width - cell_len(labels[state]))
        row = f"  {_MARKS[state]} {label} {number:2}. {standing.atom.title}"
        if standing.atom.name == here:
            fresh = standing.status == path_pb2.ATOM_STATUS_NOT_STARTED
            row += f"  ← {words('map.start' if fresh else 'map.here')}"
        rows.append(row)
    return rows


def _state(standing: path_pb2.AtomStanding) -> str:
    if is_mastered(standing):
        return "mastered"
    if standing.locked:
        return "locked"
    if standing.weak:
        return "weak"
    return "learning" if standing.status == path_pb2.ATOM_STATUS_IN_PROGRESS else "open"


def question(shown: ShownQuestion) -> list[str]:
    """Each equation has a line of its own. Those of a system are numbered, as hints name them."""
    lines = []
    for span in shown.prompt:
        if span.mathml:
            equations = span.text.split("; ")
            for number, equation in enumerate(equations, 1):
                lines.append(f"    ({number})  {equation}" if equations[1:] else f"    {equation}")
        elif span.text.strip():
            lines.append(span.text.strip())
    return lines


def still_needed(standing: path_pb2.AtomStanding, words: Words) -> str:
    if standing.problems_needed:
        key = "needed_one" if standing.problems_needed == 1 else "needed"
        return words(f"practice.{key}", count=standing.problems_needed)
    return words("practice.steadier") if standing.higher_estimate_needed else ""


def numbered(titles: Sequence[str]) -> list[str]:
    return [f"  {number}. {title}" for number, title in enumerate(titles, 1)]


def dashboard(seen: Dashboard, words: Words) -> list[str]:
    lines = [seen.headline, *seen.growth]
    if seen.HasField("time"):
        lines.append(words("parents.time", minutes=seen.time.minutes, streak=seen.time.streak))
    if seen.HasField("scores"):
        lines.append(words("parents.scores", right=seen.scores.right, count=seen.scores.questions))
    if seen.HasField("map"):
        lines.append(words("parents.map", count=seen.map.mastered, total=len(seen.map.topics)))
    begun = (each for each in seen.map.topics if each.light in (TOPIC_LIGHT_AMBER, TOPIC_LIGHT_RED))
    lines += [f"  [{topic.label}] {topic.title}" for topic in begun]
    return [*lines, *seen.blind_spots, *seen.next]
