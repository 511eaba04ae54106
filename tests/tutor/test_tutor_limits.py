"""Each limit on what the tutor is sent: reached, and passed by one."""

import pytest

from support import interests
from support.calls import refused
from support.families import Family
from support.school import FILL
from wellposed.v1 import (
    child_pb2,
    diagnosis_pb2,
    hint_pb2,
    mastery_pb2,
    parent_pb2,
    teach_back_pb2,
)
from wellposed_runtime.errors import Invalid
from wellposed_tutor.path.estimate import messages
from wellposed_tutor.path.interests import drafts, shapes

pytestmark = pytest.mark.capped


def acting(learner):
    return {"metadata": [("wellposed-act-as", f"learner/{learner.subject}")]}


def seven(length):
    return "7".rjust(length)


def display_name(school, size):
    school.learner(display_name="é" * size)


def email(school, size):
    school.learner(contact={"email": "@example.org".rjust(size, "a")})


def wecom_id(school, size):
    school.learner(contact={"wecom_user_id": "a" * size})


def title(school, size):
    school.draft(title="题" * size)


def kinds(school, size):
    school.draft(kinds=[FILL] * size)


def response(school, size):
    learner = school.join()
    learner.type(learner.start(school.quiz()), seven(size))


def diagnosis_answer(school, size):
    stub, who = school.client.diagnoses, acting(school.learner())
    name = stub.StartDiagnosis(diagnosis_pb2.StartDiagnosisRequest(), **who).diagnosis.name
    request = diagnosis_pb2.AnswerDiagnosisRequest(diagnosis=name, question=1, text=seven(size))
    assert stub.AnswerDiagnosis(request, **who).diagnosis.answered_count == 1


def explanation(school, size):
    stub, who, atom = school.client.teach_backs, acting(school.learner()), "atoms/one-step-add"
    stub.OpenTeachBack(teach_back_pb2.OpenTeachBackRequest(atom=atom), **who)
    text = ("take 1 + 1 = 2 from both sides, " * size)[:size]
    stub.TellClassmate(teach_back_pb2.TellClassmateRequest(atom=atom, text=text), **who)


def note(school, size):
    family = Family(school.client, school.learner())
    request = parent_pb2.SendEncouragementRequest(learner=family.learner.name, note="好" * size)
    school.client.parents.SendEncouragement(request, **family.as_parent)


def notes_read(school, size):
    request = child_pb2.MarkNotesReadRequest(names=[f"notes/{n}" for n in range(size)])
    school.client.children.MarkNotesRead(request, **acting(school.learner()))


@pytest.mark.parametrize(
    ("send", "limit", "named"),
    [
        (display_name, 200, "200 characters"),
        (email, 254, "254 characters"),
        (wecom_id, 64, "64 letters"),
        (title, 200, "200 characters"),
        (kinds, 1000, "1,000 questions"),
        (response, 2000, "2,000 characters"),
        (diagnosis_answer, 2000, "2,000 characters"),
        (explanation, 2000, "2,000 characters"),
        (note, 200, "200 characters"),
        (notes_read, 1000, "1,000 notes"),
    ],
)
def test_a_call(local_school, send, limit, named):
    send(local_school, limit)
    with refused("INVALID_ARGUMENT", named):
        send(local_school, limit + 1)


def test_a_turn_of_a_hint_dialogue(local_school):
    problem = hint_pb2.OpenDialogueRequest(statement="3x + 5 = 26")
    _, (past, at) = local_school.learner().talk(problem, seven(2001), seven(2000))
    assert "too long" in past.text and past.stage != hint_pb2.STAGE_SOLVED
    assert at.stage == hint_pb2.STAGE_SOLVED


def log_rows(size):
    columns = dict.fromkeys(["learners", "skills", "correct"], bytes(size))
    messages.read_log(mastery_pb2.AnswerLog(skill_names=["a"], **columns))


def skills(size):
    messages.read_log(mastery_pb2.AnswerLog(skill_names=map(str, range(size))))


def skill_name(size):
    messages.read_log(mastery_pb2.AnswerLog(skill_names=["a" * size]))


def weight(size):
    messages.read_model(mastery_pb2.MasteryModel(decay=0.5, weights={"base": -size}))


def link_text(size):
    drafts.check_form(interests.analogy(english="a" * size))


def link_bytes(size):
    rest = interests.story(shape="x" * 1000).ByteSize() - 1000
    drafts.check_form(interests.story(shape="x" * (size - rest)))


@pytest.mark.parametrize(
    ("check", "limit"),
    [
        (log_rows, 1_000_000),
        (skills, 5000),
        (skill_name, 200),
        (weight, 1000),
        (link_text, 600),
        (link_bytes, 10_000),
    ],
)
def test_a_message(check, limit):
    check(limit)
    with pytest.raises(Invalid, match=f"{limit:,}|{limit}"):
        check(limit + 1)


@pytest.mark.parametrize(
    ("at", "past", "named"),
    [
        ("x = {a}".ljust(120), "x = {a}".ljust(121), "120 characters"),
        ("x + {a} + {b} + {c} = {d}", "x + {a} + {b} + {c} + {e} = {d}", "4 terms"),
        ("x = {a}; y = {b}", "x = {a}; y = {b}; z = {c}", "or two"),
    ],
)
def test_a_storys_shape(at, past, named):
    assert shapes.faults(at, counted=False) == []
    assert named in shapes.faults(past, counted=False)[0]
