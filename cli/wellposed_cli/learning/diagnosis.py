"""Asks the diagnosis's questions, and shows the map that comes of them."""

from functools import partial

from wellposed.v1 import diagnosis_pb2 as pb
from wellposed.v1.attempt_pb2 import ShownQuestion
from wellposed_cli.learning import hearing, prompt, views
from wellposed_cli.learning.sitting import Sitting


def take(sitting: Sitting, *, again: bool = False) -> None:
    """Does nothing for a learner who has finished it."""
    sitting.atom, sitting.placed, sitting.may_retry = "", False, False
    found = sitting.tutor.diagnosis(again=again)
    was_open = found.state == pb.DIAGNOSIS_STATE_UNDER_WAY
    if was_open:
        sitting.tell("diagnosis.intro", most=found.most_questions)
    while found.state == pb.DIAGNOSIS_STATE_UNDER_WAY:
        found = _ask(sitting, found)
    sitting.placed, sitting.may_retry = True, found.state != pb.DIAGNOSIS_STATE_PLACED
    if was_open:
        sitting.screen.say(found.closing, sitting.words("diagnosis.again") * sitting.may_retry)
        prompt.show_map(sitting)
        prompt.pause(sitting)


def _ask(sitting: Sitting, asked: pb.Diagnosis) -> pb.Diagnosis:
    show = partial(_show, sitting, asked.question)
    show()
    while True:
        line = prompt.ask(sitting, show)
        if line and hearing.command(line):
            sitting.tell("diagnosis.no_hints")
            continue
        after = sitting.tutor.answer(asked, line)
        if not after.question.rewrite:
            return after
        sitting.screen.say(after.question.rewrite, sitting.words("diagnosis.or_skip"))


def _show(sitting: Sitting, question: ShownQuestion) -> None:
    sitting.screen.heading(sitting.words("diagnosis.title", number=question.number))
    sitting.screen.add(*views.question(question))
    if len(question.unknowns) > 1:
        sitting.screen.add(sitting.words("diagnosis.pair"))
