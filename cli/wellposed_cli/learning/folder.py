"""A learner's folder: their saved pages, and the two choices that the tutor does not keep."""

import contextlib
import hashlib
import re
from pathlib import Path
from typing import Literal

from wellposed_cli import files

Choice = Literal["standard", "topic"]


def name_for(learner: str) -> str:
    """A learner's id may hold anything, so one that is no plain name gets a digest too.

    >>> name_for("mia"), name_for("小雨"), name_for("../mia")
    ('mia', '小雨', 'mia.56311d53')
    """
    plain = "-".join(re.findall(r"[\w-]+", learner))[:40]
    if plain == learner:
        return plain
    return f"{plain or 'learner'}.{hashlib.sha256(learner.encode()).hexdigest()[:8]}"


class Folder:
    """It is a convenience: if it cannot be written, learning goes on."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._chosen: dict[Choice, str] = {}

    def save(self, name: str, content: bytes) -> Path | None:
        file = self.path / Path(name).name
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with files.replacing(file) as draft:
                draft.write(content)
        except OSError:
            return None
        return file

    def chosen(self, choice: Choice) -> str:
        if choice not in self._chosen:
            with contextlib.suppress(OSError, UnicodeError):
                return (self.path / f".{choice}").read_text("utf-8")
        return self._chosen.get(choice, "")

    def choose(self, choice: Choice, value: str) -> None:
        self._chosen[choice] = value
        self.save(f".{choice}", value.encode())
