"""A diagnosis over gRPC."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from local_cluster.process import free_port
from support import tokens
from support.calls import refused
from support.clusters import Replica
from support.school import words
from wellposed.client import Client
from wellposed.v1 import diagnosis_pb2 as pb
from wellposed.v1.algebra_pb2 import SolveRequest
from wellposed.v1.path_pb2 import ATOM_STATUS_MASTERED, GetMapRequest
from wellposed_tutor.path.diagnosis import rules


class Sitter:
    def __init__(self, client, learner):
        self._client, self._stub = client, client.diagnoses
        self._as = {"metadata": [("wellposed-act-as", f"learner/{learner.subject}")]}

    def start(self, **fields):
        return self._stub.StartDiagnosis(pb.StartDiagnosisRequest(**fields), **self._as).diagnosis

    def get(self):
        return self._stub.GetDiagnosis(pb.GetDiagnosisRequest(), **self._as).diagnosis

    def map(self):
        return self._client.path.GetMap(GetMapRequest(), **self._as).map

    def answer(self, seen, text=None, **fields):
        fields = {"diagnosis": seen.name, "question": seen.question.number, "text": text} | fields
        return self._stub.AnswerDiagnosis(pb.AnswerDiagnosisRequest(**fields), **self._as).diagnosis

    def finish(self, text_for):
        seen = self.start()
        while seen.state == pb.DIAGNOSIS_STATE_UNDER_WAY:
            seen = self.answer(seen, text_for(seen))
            assert not seen.question.rewrite
        return seen

    def solution(self, seen):
        request = SolveRequest(problems=[{"statement": statement(seen)}])
        answers = self._client.algebra.Solve(request).results[0].answers
        said = {"": "no solution", "(-inf, inf)": "all real numbers"}
        return said.get("".join(answers), "".join(answers))


def statement(seen):
    return next(span.text for span in seen.question.prompt if span.mathml)


@pytest.fixture
def sitter(local_school):
    return Sitter(local_school.client, local_school.learner())


def test_what_a_quick_learner_shows_is_mastered_and_unlocks_the_next_atom(sitter):
    seen = sitter.finish(lambda at: "I don't know" if ";" in statement(at) else sitter.solution(at))
    assert seen.state == pb.DIAGNOSIS_STATE_PLACED and seen.answered_count <= 12
    assert seen.map == sitter.map() and seen.map.next_atom == "atoms/system-substitution"
    *known, start, beyond, _ = seen.map.standings
    assert all(each.status == ATOM_STATUS_MASTERED and each.by_diagnosis for each in known)
    assert (start.weak, start.locked, beyond.weak, beyond.locked) == (True, False, False, True)
    with refused("DIAGNOSIS_DONE"):
        sitter.start(again=True)


def test_rushed_answers_lead_to_the_first_atom_and_may_be_tried_again(sitter, monkeypatch):
    # So that a busy machine cannot make them slow.
    monkeypatch.setattr(rules, "TOO_QUICK", 100 * rules.TOO_QUICK)
    before = sitter.map()
    seen = sitter.finish(lambda at: str(9000 + at.answered_count))
    assert seen.state == pb.DIAGNOSIS_STATE_RUSHED and "too quickly" in seen.closing
    assert seen.map == before and before.next_atom == "atoms/one-step-add"
    assert sitter.start() == seen
    again = sitter.start(again=True)
    assert again.name != seen.name and again.question.number == 1
    assert sitter.start(again=True) == again


def test_unclear_text_and_bad_requests_cost_nothing(local_school):
    sitter = Sitter(local_school.client, local_school.learner(language="zh"))
    with refused("DIAGNOSIS_NOT_FOUND"):
        sitter.get()
    seen = sitter.start()
    assert words(seen.question.prompt).startswith("解")
    for text in ("3 +", "", "\0"):
        unclear = sitter.answer(seen, text)
        assert unclear.question.rewrite and unclear.question.prompt == seen.question.prompt
    for fields, saying in [
        ({}, "give a text"),
        ({"text": "1" * 2001}, "limit"),
        ({"text": "1", "question": 2}, "has not been asked"),
    ]:
        with refused("INVALID_ARGUMENT", saying):
            sitter.answer(seen, **fields)
    assert sitter.get() == seen
    assert sitter.finish(lambda _: "不会").state == pb.DIAGNOSIS_STATE_PLACED


def test_there_are_no_hints_on_the_open_question_and_the_map_shows_no_verdict(school):
    learner = school.learner()
    sitter = Sitter(school.client, learner)
    before, seen = sitter.map(), sitter.start()
    with refused("HINTS_NOT_ALLOWED"):
        learner.talk(statement(seen), "help")
    assert school.learner().talk(statement(seen), "help")[1]
    after = sitter.answer(seen, sitter.solution(seen))
    assert sitter.map() == before and not after.HasField("map")
    assert learner.talk(statement(seen), "help")[1]


def test_a_diagnosis_resumes_on_another_replica_and_an_answer_counts_once(
    cluster_school, shared_cluster, tenant, tmp_path
):
    learner = cluster_school.learner()
    here = Sitter(cluster_school.client, learner)
    halfway = here.answer(here.start(), dont_know=True)
    address = f"127.0.0.1:{free_port()}"
    replica = Replica("tutor", address, tmp_path, shared_cluster.environment)
    try:
        replica.start()
        addresses = replace(shared_cluster.addresses, tutor=address)
        with (
            Client(addresses, token=tokens.mint(tenant)) as client,
            ThreadPoolExecutor() as threads,
        ):
            there = Sitter(client, learner)
            assert there.start() == halfway and halfway.question.number == 2
            one, other = threads.map(lambda each: each.answer(halfway, "9999"), (here, there))
    finally:
        replica.kill()
    assert one == other == here.answer(halfway, here.solution(halfway))
    assert one.answered_count == 2
    with refused("DIAGNOSIS_NOT_FOUND"):
        Sitter(cluster_school.client, cluster_school.learner()).answer(one, "1")
