"""A learner's practice, as the contract has it."""

from typing import Final

from wellposed.v1 import practice_pb2 as pb
from wellposed.v1.lesson_pb2 import LESSON_EXPLANATION_FIRST, LESSON_EXPLANATION_SECOND
from wellposed_tutor.guard import Gate, Screened
from wellposed_tutor.path import atoms, progress
from wellposed_tutor.path.estimate import HIGH_ENOUGH
from wellposed_tutor.path.practice import content, way_out
from wellposed_tutor.path.practice.past import Remedy
from wellposed_tutor.path.practice.store import Posed, Practice
from wellposed_tutor.path.progress import view

# A learner begins with the first explanation, so the other one is the second, and so on in turn.
_OTHER: Final = (LESSON_EXPLANATION_SECOND, LESSON_EXPLANATION_FIRST)


def step(state: progress.AtomState, remedy: Remedy | None) -> str:
    """A remedy is dropped if the learner has recovered since, as they may through homework."""
    if remedy and state.estimate < HIGH_ENOUGH:
        return remedy.value
    if state.mastered:
        return "mastered"
    return "explain" if state.needs == progress.Needs(explanation=True) else "problem"


def shown(practice: Practice, posed: Posed) -> tuple[pb.Practice, list[Screened]]:
    """The message, and the passes for its texts."""
    language, states = practice.learner.message.language, practice.states
    now = step(states[practice.atom.id], posed.remedy)
    seen = pb.Practice(
        standing=view.standing(states[practice.atom.id], language),
        step=pb.PracticeStep.Value(f"PRACTICE_STEP_{now.upper()}"),
        problem=pb.PracticeProblem(
            name=posed.name,
            atom=view.atom_message(posed.atom, language),
            dialogue=posed.dialogue,
            question=posed.question.shown,
        ),
    )
    if practice.history:
        result = practice.history[-1].result
        seen.last_result = pb.PracticeResult.Value(f"PRACTICE_RESULT_{result.upper()}")
    times = way_out.times_given(posed.remedy, practice.history) if posed.remedy else 0
    if seen.step != pb.PRACTICE_STEP_PROBLEM:
        seen.advice = content.advice(now, language, again=times > 0)
    if seen.step == pb.PRACTICE_STEP_OTHER_EXPLANATION:
        seen.explanation = _OTHER[times % len(_OTHER)]
    if seen.step == pb.PRACTICE_STEP_MASTERED:
        for atom in atoms.load().successors(practice.atom):
            if not (states[atom.id].locked or states[atom.id].mastered):
                seen.unlocked.append(view.atom_message(atom, language))
        ahead = progress.next_atom(states)
        seen.next_atom = ahead.name if ahead else ""
    return seen, [Gate.prose(seen.advice), *view.passed(language)]
