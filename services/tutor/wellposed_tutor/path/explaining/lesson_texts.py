"""What counts as the lesson: every text that the tutor may have shown about an atom."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Final

from wellposed_tutor.hints import wording
from wellposed_tutor.path.explaining import content

LESSONS: Final = Path(__file__).parent.parent / "lessons"


@cache
def shown_about(atom: str, language: str, lessons: Path = LESSONS) -> tuple[str, ...]:
    """The lessons of all atoms count, as they share their ideas, and so do the hints."""
    ideas, mistakes = content.load(language, "ideas"), content.load(language, "misconceptions")
    files = sorted(lessons.rglob("*.toml"))
    sources = [
        [tomllib.loads(file.read_text("utf-8")) for file in files],
        wording.load(language, "talk", "terms"),
        content.load(language, "talk"),
        [(ideas[idea]["questions"], ideas[idea]["starter"]) for idea in content.ideas_of(atom)],
        [mistakes[name]["question"] for name in content.misconceptions_of(atom)],
    ]
    return tuple(strings(sources))


def strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from strings(each)
