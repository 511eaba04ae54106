"""The conversation in which the learner explains an atom to a classmate."""

from functools import partial

from wellposed.v1.teach_back_pb2 import TeachBack
from wellposed_cli.learning import lessons, prompt
from wellposed_cli.learning.sitting import Sitting


def explain(sitting: Sitting) -> bool:
    """False if the learner puts it off."""
    while (state := _round(sitting)) == TeachBack.STATE_BACK_TO_LESSON:
        lessons.turn_to_other(sitting)
        lessons.show(sitting)
        sitting.tell("explaining.rest")
        prompt.pause(sitting)
    if state != TeachBack.STATE_PASSED:
        sitting.tell("explaining.later")
    return state == TeachBack.STATE_PASSED


def _round(sitting: Sitting) -> TeachBack.State.ValueType:
    screen, words = sitting.screen, sitting.words
    opened = sitting.tutor.classmate(sitting.atom, words.language)
    now, reply = opened.teach_back, opened.turns[-1].reply
    screen.heading(words("explaining.title"))
    screen.add(words("explaining.classmate", text=reply))
    while now.state == TeachBack.STATE_OPEN:
        line = prompt.ask(sitting, partial(sitting.tell, "explaining.classmate", text=reply))
        if line is None:
            break
        told = sitting.tutor.tell(sitting.atom, line)
        before, now, reply = now, told.teach_back, told.turn.reply
        sitting.tell("explaining.classmate", text=reply)
        if told.turn.maths_set_aside:
            screen.add(words("explaining.set_aside"))
        if before.shown_count < now.shown_count < now.idea_count:
            screen.add(words("explaining.ideas", count=now.shown_count, total=now.idea_count))
    return now.state
