"""LessonService and LessonPreparationService."""

import pytest

from wellposed.client import WellposedError
from wellposed.v1 import lesson_pb2 as pb
from wellposed.v1.hint_pb2 import OpenDialogueRequest
from wellposed.v1.path_pb2 import ATOM_STATUS_IN_PROGRESS, GetMapRequest
from wellposed_tutor.path.lessons import content, standard

FIRST = "one-step-add"
EXAMPLES = standard.lesson(FIRST, "first", "en").examples
# The first example, turned round and with another letter.
LIKE_THE_EXAMPLE = """\
schema "like_the_example"
family linear
answer { r: in {4} }
statement "{r + 16} = 16 + y"
ask "Solve {statement}"
"""


def acting_as(learner):
    return {"metadata": [("wellposed-act-as", f"learner/{learner.subject}")]}


def lesson(school, learner, atom=FIRST, **fields):
    request = pb.GetLessonRequest(atom=f"atoms/{atom}", **fields)
    return school.client.lessons.GetLesson(request, **acting_as(learner))


def shown(response):
    return [example.equations[0].mathml in response.html for example in EXAMPLES]


def test_entering_an_atom_gives_an_interactive_page_in_the_learners_language(school):
    response = lesson(school, school.learner(language="zh-CN"))
    assert response.kind == pb.LESSON_KIND_INTERACTIVE
    assert response.explanation == pb.LESSON_EXPLANATION_FIRST
    assert content.explanation(FIRST, "first", "zh").idea in response.html
    assert "Content-Security-Policy" in response.html


def test_a_lesson_comes_as_text_too_without_the_learners_own_problem(local_school):
    learner = local_school.learner()
    text = lesson(local_school, learner).text
    assert content.explanation(FIRST, "first", "en").idea in text
    assert "    x + 16 = 20\n    Subtract 16  →  x = 4\n" in text
    learner.talk("x + 16 = 20")
    text = lesson(local_school, learner).text
    assert "x + 16 = 20" not in text and EXAMPLES[1].statement in text


def test_entering_an_atom_puts_it_in_progress(local_school):
    learner = local_school.learner()
    lesson(local_school, learner)
    found = local_school.client.path.GetMap(GetMapRequest(), **acting_as(learner)).map
    assert found.standings[0].status == ATOM_STATUS_IN_PROGRESS


def test_a_learner_can_choose_the_standard_lesson_and_the_other_explanation(local_school):
    wanted = {"kind": pb.LESSON_KIND_STANDARD, "explanation": pb.LESSON_EXPLANATION_SECOND}
    response = lesson(local_school, local_school.learner(), language="zh", **wanted)
    assert {"kind": response.kind, "explanation": response.explanation} == wanted
    assert content.explanation(FIRST, "second", "zh").why in response.html
    assert "<math" in response.html and "<script" not in response.html
    assert shown(response) == [False, False, False]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"atom": "two-step"}, "ATOM_LOCKED"),
        ({"atom": "two-step", "kind": pb.LESSON_KIND_STANDARD}, "ATOM_LOCKED"),
        ({"atom": "calculus"}, "ATOM_NOT_FOUND"),
        ({"language": "fr"}, "INVALID_ARGUMENT"),
        ({"explanation": 7}, "INVALID_ARGUMENT"),
        ({"kind": 7}, "INVALID_ARGUMENT"),
    ],
)
def test_a_lesson_is_refused_with_its_reason(local_school, fields, reason):
    with pytest.raises(WellposedError) as refused:
        lesson(local_school, local_school.learner(), **fields)
    assert refused.value.reason == reason


@pytest.mark.parametrize("kind", [pb.LESSON_KIND_INTERACTIVE, pb.LESSON_KIND_STANDARD])
def test_an_example_that_is_assigned_to_a_learner_is_left_out_for_them_alone(local_school, kind):
    school, pupil = local_school, local_school.join()
    pool = school.client.generate(LIKE_THE_EXAMPLE).pool
    school.assign(school.quiz(school.client.assemble([pool], count=1)))
    response = lesson(school, pupil, kind=kind)
    assert (response.kind, shown(response)) == (kind, [False, True, True])
    assert '"x + 16"' not in response.html
    assert shown(lesson(school, school.learner(), kind=kind)) == [True, True, True]


def test_an_example_that_a_learner_has_asked_for_hints_on_is_left_out(local_school):
    learner = local_school.learner()
    learner.talk(OpenDialogueRequest(statement=EXAMPLES[1].statement))
    assert shown(lesson(local_school, learner)) == [True, False, True]


def test_an_author_prepares_an_atoms_lessons_once(client):
    request = pb.PrepareLessonsRequest(atom="atoms/proportions")
    first, again = (client.lesson_preparation.PrepareLessons(request) for _ in range(2))
    assert first.made_count > 0
    assert (again.made_count, again.reused_count) == (0, 4)
