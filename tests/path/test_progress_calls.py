"""The map over gRPC, and what quizzes and hints add to it."""

import time

from support.calls import refused
from wellposed.v1 import atom_pb2
from wellposed.v1 import path_pb2 as pb
from wellposed_runtime import clock
from wellposed_tutor.hints import store as dialogues
from wellposed_tutor.path.progress.activity import MINUTE


def own_map(school, learner):
    acting = [("wellposed-act-as", f"learner/{learner.subject}")]
    return school.client.path.GetMap(pb.GetMapRequest(), metadata=acting).map


def test_a_new_learner_has_the_first_atom_open_and_the_rest_locked(local_school):
    learner = local_school.learner(language="zh")
    seen = own_map(local_school, learner)
    first, *rest = seen.standings
    assert seen.next_atom == first.atom.name and first.atom.title == "用加减法解一步方程"
    assert not first.locked and all(each.locked for each in rest)
    assert rest[0].locked_by == [first.atom.name]
    assert {each.status for each in seen.standings} == {pb.ATOM_STATUS_NOT_STARTED}
    assert (first.problems_needed, first.explanation_needed) == (5, True)

    atoms = local_school.client.atoms
    request = atom_pb2.GetLearnerMapRequest(learner=learner.name, language="zh")
    assert atoms.GetLearnerMap(request).map == seen
    with refused("LEARNER_NOT_FOUND"):
        atoms.GetLearnerMap(atom_pb2.GetLearnerMapRequest(learner="learners/nobody"))


def test_a_submitted_quiz_counts_toward_its_atom_and_the_outcomes(cluster_school):
    school, learner = cluster_school, cluster_school.learner()
    quiz = school.quiz(school.client.make_paper("one_step_add", count=5))
    attempt = learner.start(quiz)
    learner.submit(learner.type(attempt, *(q.item.answers[0] for q in quiz.questions)))
    first = own_map(school, learner).standings[0]
    assert (first.status, first.problems_needed) == (pb.ATOM_STATUS_IN_PROGRESS, 0)
    assert first.explanation_needed and not first.higher_estimate_needed
    found = school.client.atoms.GetOutcomes(atom_pb2.GetOutcomesRequest()).outcomes
    assert found.learner_count == found.atom_completion.total == 1 <= found.active_minutes


def test_hint_turns_note_activity_only_when_the_minute_has_changed(local_school, monkeypatch):
    noted, now = [], [time.time_ns() // 1000 // MINUTE * MINUTE]
    monkeypatch.setattr(clock, "now", lambda: now[0])
    monkeypatch.setattr(dialogues, "note_activity", lambda *_: noted.append(now[0]))
    with local_school.learner().converse("3x + 5 = 26") as conversation:
        for wait in (1, 1, MINUTE, 1):
            now[0] += wait
            conversation.say("help")
    assert [moment - noted[0] for moment in noted] == [0, MINUTE + 2]
