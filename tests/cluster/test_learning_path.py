"""One learner's nine days, from the first visit to mastering systems, through the public calls."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from support.child import answer_to, explanation_of
from wellposed.client import WellposedError
from wellposed.v1 import (
    atom_pb2,
    child_pb2,
    diagnosis_pb2,
    hint_pb2,
    interest_pb2,
    lesson_pb2,
    parent_pb2,
    path_pb2,
    people_pb2,
    practice_pb2,
    teach_back_pb2,
)
from wellposed.v1.dashboard_pb2 import TOPIC_LIGHT_GREEN

pytestmark = pytest.mark.slow

MIA = "learners/mia"
AS_MIA = {"metadata": [("wellposed-act-as", "learner/mia")]}
AS_MUM = {"metadata": [("wellposed-act-as", "parent/mum")]}
SYSTEMS = ["atoms/system-substitution", "atoms/system-elimination", "atoms/system-scaling"]
# The product has no setting for the time, so the tutor is started with its clock put forward.
LATER = """\
import time
now = time.time_ns
time.time_ns = lambda: now() + {ahead}
"""


@pytest.fixture
def on_day(cluster):
    """Kills the tutor with SIGKILL, and starts it again so many days after next Monday morning."""
    (tutor,) = cluster.replicas["tutor"]
    today = datetime.now(UTC)
    monday = today.replace(hour=9, minute=0, second=0) + timedelta(days=7 - today.weekday())

    def restart(day):
        moment = monday + timedelta(days=day, hours=1 if day else 0)
        tutor.prelude = LATER.format(ahead=int((moment.timestamp() - time.time()) * 1e9))
        tutor.kill()
        tutor.start()

    yield restart
    tutor.kill()
    tutor.prelude = ""


def printed(question):
    return "; ".join(span.text for span in question.prompt if span.mathml)


class Child:
    def __init__(self, client):
        self.client, self.met, self.stories = client, [], []

    def map(self):
        return self.client.path.GetMap(path_pb2.GetMapRequest(), **AS_MIA).map

    def mastered(self):
        standings = self.map().standings
        return [s.atom.name for s in standings if s.status == path_pb2.ATOM_STATUS_MASTERED]

    def diagnosis(self):
        request = diagnosis_pb2.StartDiagnosisRequest()
        return self.client.diagnoses.StartDiagnosis(request, **AS_MIA).diagnosis

    def answer(self, asked):
        """She knows only the one-step equations that add or subtract."""
        statement = printed(asked.question)
        terms = statement.replace("-", " ").replace("+", " ").replace("=", " ").split()
        known = len(terms) == 3 and all(term.isalpha() or term.isdigit() for term in terms)
        request = diagnosis_pb2.AnswerDiagnosisRequest(
            diagnosis=asked.name,
            question=asked.question.number,
            text=answer_to(statement) if known else "I don't know",
        )
        self.met.append(statement)
        return self.client.diagnoses.AnswerDiagnosis(request, **AS_MIA).diagnosis

    def lesson(self, atom):
        return self.client.lessons.GetLesson(lesson_pb2.GetLessonRequest(atom=atom), **AS_MIA)

    def practice(self, atom):
        request = practice_pb2.GetPracticeRequest(atom=atom)
        return self.client.practice.GetPractice(request, **AS_MIA).practice

    def say(self, problem, text):
        request = hint_pb2.TakeTurnRequest(dialogue=problem.dialogue, text=text)
        return self.client.hints.TakeTurn(request, **AS_MIA)

    def solve(self, problem):
        statement = printed(problem.question)
        turn = self.say(problem, answer_to(statement))
        assert turn.reply.stage == hint_pb2.STAGE_SOLVED, (statement, turn.reply.text)
        self.met.append(statement)
        self.stories.append(problem.story)
        return turn.dialogue.credit

    def explain(self, atom):
        teach_backs = self.client.teach_backs
        teach_backs.OpenTeachBack(teach_back_pb2.OpenTeachBackRequest(atom=atom), **AS_MIA)
        said = explanation_of(atom.removeprefix("atoms/"))
        request = teach_back_pb2.TellClassmateRequest(atom=atom, text=said)
        told = teach_backs.TellClassmate(request, **AS_MIA)
        assert told.teach_back.state == teach_back_pb2.TeachBack.STATE_PASSED, told.turn

    def master(self, atom):
        assert "<math" in self.lesson(atom).html
        for _ in range(20):
            practice = self.practice(atom)
            if practice.step == practice_pb2.PRACTICE_STEP_EXPLAIN:
                break
            self.solve(practice.problem)
        assert atom not in self.mastered()
        self.explain(atom)
        assert self.practice(atom).step == practice_pb2.PRACTICE_STEP_MASTERED

    def learn_until(self, last):
        while (atom := self.map().next_atom) != last:
            self.master(atom)


def dashboard(client):
    request = parent_pb2.GetDashboardRequest(learner=MIA)
    return client.parents.GetDashboard(request, **AS_MUM).dashboard


def test_a_learner_goes_from_the_first_visit_to_mastering_systems(client, on_day):
    mia, people = Child(client), client.people
    learners = [{"name": MIA, "display_name": "Mia"}, {"name": "learners/tom"}]
    link = {"parent": "parents/mum", "learner": MIA, "display_name": "Mum"}

    on_day(0)
    people.SaveLearners(people_pb2.SaveLearnersRequest(learners=learners))
    people.SaveParentLinks(people_pb2.SaveParentLinksRequest(parent_links=[link]))
    offer = client.interests.GetInterests(interest_pb2.GetInterestsRequest(), **AS_MIA).interests
    assert not offer.asked and dashboard(client).map.mastered == 0
    liked = interest_pb2.SetInterestsRequest(chosen=[offer.offered[0].name])
    client.interests.SetInterests(liked, **AS_MIA)
    asked = mia.diagnosis()
    while asked.state == diagnosis_pb2.DIAGNOSIS_STATE_UNDER_WAY:
        asked = mia.answer(asked)
    assert asked.state == diagnosis_pb2.DIAGNOSIS_STATE_PLACED
    assert mia.mastered() == ["atoms/one-step-add"]
    with pytest.raises(WellposedError) as refused:
        mia.lesson(SYSTEMS[0])
    assert refused.value.reason == "ATOM_LOCKED"
    mia.learn_until("atoms/like-terms")
    left = mia.practice("atoms/like-terms").problem
    mia.say(left, "I'm stuck")
    # Tom looks at one lesson, and never comes back.
    as_tom = {"metadata": [("wellposed-act-as", "learner/tom")]}
    client.lessons.GetLesson(lesson_pb2.GetLessonRequest(atom="atoms/one-step-add"), **as_tom)
    cheer = parent_pb2.SendEncouragementRequest(learner=MIA, cheer=parent_pb2.CHEER_PROUD)
    sent = client.parents.SendEncouragement(cheer, **AS_MUM).text

    on_day(1)
    notes = client.children.ListUnreadNotes(child_pb2.ListUnreadNotesRequest(), **AS_MIA).notes
    assert [(note.sender.display_name, note.text) for note in notes] == [("Mum", sent)]
    assert mia.practice(mia.map().next_atom).problem == left
    assert mia.solve(left) == hint_pb2.Dialogue.CREDIT_HELPED
    mia.learn_until(SYSTEMS[0])
    seen = dashboard(client)
    assert (seen.map.mastered, seen.time.streak) == (13, 2)
    assert seen.headline == "Mia mastered 12 new topics this week."

    on_day(7)
    for wants_hint in (False, True, False, False):
        review = mia.practice("atoms/two-step").problem
        if wants_hint:
            mia.say(review, "hint please")
        mia.solve(review)
    mia.learn_until("")
    assert mia.mastered()[-3:] == SYSTEMS
    assert len(set(mia.met)) == len(mia.met) and any(mia.stories)
    seen = dashboard(client)
    assert seen.headline == "Mia has mastered every topic on the path!"
    assert [topic.light for topic in seen.map.topics] == [TOPIC_LIGHT_GREEN] * 16
    assert [topic.atom for topic in seen.map.topics if topic.new] == SYSTEMS

    on_day(8)
    found = client.atoms.GetOutcomes(atom_pb2.GetOutcomesRequest()).outcomes
    rates = {
        field.name: (value.count, value.total)
        for field, value in found.ListFields()
        if field.message_type
    }
    assert rates == {
        "atom_completion": (15, 16),
        "path_completion": (1, 2),
        "later_unaided_accuracy": (3, 4),
        "day_one_return": (1, 2),
        "day_seven_return": (1, 2),
    }
    # At least a minute for Tom, and for each of Mia's visits.
    assert found.active_minutes >= 3 + seen.time.minutes > 3
    assert found.minutes_per_learner == found.active_minutes / 2
