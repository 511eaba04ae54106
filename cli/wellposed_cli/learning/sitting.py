"""What the parts of one run share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from wellposed.v1.lesson_pb2 import LESSON_EXPLANATION_FIRST
from wellposed_cli.learning.calls import Explanation, Tutor
from wellposed_cli.learning.folder import Folder
from wellposed_cli.learning.screen import Screen
from wellposed_cli.learning.wording import Words

Ask = Callable[[Callable[[], None]], str | None]
"""`prompt.ask`, for the lists that it opens itself."""


@dataclass
class Sitting:
    tutor: Tutor
    screen: Screen
    words: Words
    folder: Folder
    atom: str = ""
    """The one being learned. There is none during the diagnosis, or after the last."""
    explanation: Explanation = LESSON_EXPLANATION_FIRST
    page: str = ""
    """The address of the page that was last saved, and `video` of the video."""
    video: str = ""
    placed: bool = False
    """Whether the diagnosis is over."""
    may_retry: bool = False
    """Whether the diagnosis can be taken again."""

    def tell(self, key: str, **values: object) -> None:
        self.screen.say(self.words(key, **values))

    def save(self, name: str, content: bytes) -> Path | None:
        file = self.folder.save(name, content)
        if file is None:
            self.tell("lesson.unsaved", folder=self.folder.path)
        return file
