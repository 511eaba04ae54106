"""The check for a lesson's page, which is a text with mathematics in it.

`page` takes no text and no markup from its caller. It fills our packaged template with prose that
has passed the gate, the stored worked examples, and boards that are `Confirmed`. It leaves out any
example that is one of the learner's own problems.
"""

from wellposed_tutor.guard.lessons.confirming import Confirmed, confirm
from wellposed_tutor.guard.lessons.pages import own_problems, page
from wellposed_tutor.guard.lessons.texts import text

__all__ = ["Confirmed", "confirm", "own_problems", "page", "text"]
