"""One practice problem, worked in its dialogue."""

from typing import Final

from wellposed.client import Unreachable
from wellposed.v1.hint_pb2 import STAGE_SOLVED, OpenDialogueResponse
from wellposed.v1.practice_pb2 import PracticeProblem
from wellposed_cli.learning import prompt, views
from wellposed_cli.learning.sitting import Sitting

_RECALLED_TURNS: Final = 3
_HINTS_BEFORE_WAY_OUT: Final = 5


def work(sitting: Sitting, problem: PracticeProblem, opened: OpenDialogueResponse) -> None:
    """Until it is solved or skipped."""
    screen, tutor = sitting.screen, sitting.tutor
    past = [(turn.said, turn.reply.text) for turn in opened.history]
    hints = opened.dialogue.hint_count

    def remind() -> None:
        # A change of interests changes the story at once, and homework may take the problem away.
        now = tutor.practice(sitting.atom).problem
        if now.name != problem.name:
            raise prompt.GoTo(sitting.atom)
        _show(sitting, now, past[-1:])

    _show(sitting, problem, past[-_RECALLED_TURNS:])
    while (line := prompt.ask(sitting, remind)) is not None:
        turn = tutor.turn(problem.dialogue, line)
        screen.add(turn.reply.text)
        if turn.reply.stage == STAGE_SOLVED:
            return
        if turn.reply.unchecked and not screen.is_terminal:
            # Nobody is there to send the line again, and the next builds on it.
            raise Unreachable("verifier", "the tutor cannot check lines just now")
        past.append((line, turn.reply.text))
        before, hints = hints, turn.dialogue.hint_count
        if hints > before and hints % _HINTS_BEFORE_WAY_OUT == 0:
            screen.add(sitting.words("practice.way_out"))
    tutor.skip(problem.name)
    screen.add(sitting.words("practice.skipped"))


def _show(sitting: Sitting, problem: PracticeProblem, turns: list[tuple[str, str]]) -> None:
    key = "practice.title" if problem.atom.name == sitting.atom else "practice.warm_up"
    title = sitting.words(key, number=problem.question.number, title=problem.atom.title)
    sitting.screen.heading(title)
    sitting.screen.add(problem.story, *views.question(problem.question))
    for said, reply in turns:
        sitting.screen.say(f"> {said}", reply)
