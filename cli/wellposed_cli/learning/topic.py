"""One atom, from its lesson to its mastery. The tutor says what comes next, at every step."""

from wellposed.v1 import practice_pb2 as pb
from wellposed.v1.lesson_pb2 import LESSON_EXPLANATION_FIRST
from wellposed.v1.path_pb2 import AtomStanding
from wellposed_cli.learning import explaining, lessons, parents, problem, prompt, views
from wellposed_cli.learning.sitting import Sitting


def learn(sitting: Sitting, number: int, standing: AtomStanding) -> None:
    """Returns when it is mastered. One that already was is practised until the learner leaves."""
    sitting.atom, sitting.explanation = standing.atom.name, LESSON_EXPLANATION_FIRST
    sitting.page = sitting.video = ""
    sitting.folder.choose("topic", sitting.atom)
    review, arriving = views.is_mastered(standing), True
    sitting.screen.heading(sitting.words("lesson.topic", number=number, title=standing.atom.title))
    if review:
        sitting.screen.add(sitting.words("practice.review"))
    while True:
        parents.show_notes(sitting)
        practice = sitting.tutor.practice(sitting.atom)
        if views.is_mastered(practice.standing) and not review:
            _celebrate(sitting, practice)
            return
        if practice.step == pb.PRACTICE_STEP_EXPLAIN:
            sitting.screen.say(practice.advice)
            if explaining.explain(sitting):
                continue
        _next_problem(sitting, practice, arriving=arriving)
        arriving = False


def _next_problem(sitting: Sitting, practice: pb.Practice, *, arriving: bool) -> None:
    screen, words = sitting.screen, sitting.words
    opened = sitting.tutor.dialogue(practice.problem.dialogue, words.language)
    untouched, mastered = not opened.history, views.is_mastered(practice.standing)
    if practice.step == pb.PRACTICE_STEP_PROBLEM and not arriving:
        if practice.last_result == pb.PRACTICE_RESULT_UNAIDED:
            screen.add(views.still_needed(practice.standing, words))
        elif practice.last_result == pb.PRACTICE_RESULT_HELPED:
            screen.add(words("practice.helped"))
    elif untouched and practice.step not in (pb.PRACTICE_STEP_EXPLAIN, pb.PRACTICE_STEP_MASTERED):
        screen.say(practice.advice)
    sitting.explanation = practice.explanation or sitting.explanation
    first = practice.problem.question.number == 1 and not mastered
    if untouched and (first or practice.explanation):
        lessons.show(sitting)
        prompt.pause(sitting)
        # Their interests may have changed during the pause.
        practice = sitting.tutor.practice(sitting.atom)
    if arriving:
        sitting.tell("practice.how")
    problem.work(sitting, practice.problem, opened)


def _celebrate(sitting: Sitting, practice: pb.Practice) -> None:
    screen, words, atom = sitting.screen, sitting.words, practice.standing.atom
    screen.heading(words("practice.mastered", title=atom.title))
    screen.add(atom.can_do)
    if titles := [each.title for each in practice.unlocked]:
        screen.add(words("practice.unlocked"), *(f"  {title}" for title in titles))
    prompt.pause(sitting)
