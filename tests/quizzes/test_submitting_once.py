"""Races, on PostgreSQL."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from local_cluster.process import free_port
from support import tokens
from support.calls import refused
from support.clusters import Replica
from support.school import AT_ONCE, CHOICE, TEST, Learner, in_seconds, right
from wellposed.client import Client, WellposedError
from wellposed.v1.attempt_pb2 import SubmitAttemptRequest
from wellposed.v1.grading_pb2 import GradeResponse, GradeResult
from wellposed.v1.ledger_pb2 import GetLedgerRequest
from wellposed.v1.people_pb2 import DeleteLearnerRequest
from wellposed_runtime import caller
from wellposed_runtime.errors import GaveUp, NotFound, Unavailable
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import marking, reviewing, submission
from wellposed_tutor.records import store as records


@pytest.fixture(scope="module")
def second_tutor(shared_cluster, tmp_path_factory):
    folder, address = tmp_path_factory.mktemp("tutor"), f"127.0.0.1:{free_port()}"
    replica = Replica("tutor", address, folder, shared_cluster.environment)
    try:
        replica.start()
        yield replace(shared_cluster.addresses, tutor=address)
    finally:
        replica.kill()


@pytest.fixture
def twice(cluster_school, second_tutor, tenant):
    """Makes a member of the class, as seen through each of two replicas."""
    with Client(second_tutor, token=tokens.mint(tenant)) as other:
        yield lambda: (first := cluster_school.join(), Learner(other, first.subject))


def at_once(*calls):
    """Each call's result, or its error's reason."""
    barrier = threading.Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        except WellposedError as error:
            return error.reason

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


async def recorded(database, tenant, learner):
    with caller.acting_for(tenant):
        return await database.read(
            lambda c: records.of_learner(c, people.learner(c, learner.name).id)
        )


async def test_of_different_submissions_on_two_replicas_one_wins(
    cluster_school, twice, database, tenant
):
    quiz = cluster_school.quiz()
    for _ in range(5):
        both = twice()
        started = at_once(*(lambda each=each: each.start(quiz) for each in both * 2))
        assert len({attempt.name for attempt in started}) == 1
        attempt = both[0].save(started[0], right(quiz.questions[0]))
        results = at_once(*(lambda each=each, a=attempt: each.submit(a) for each in both * 3))
        assert results.count("already_committed") == 5
        assert len(await recorded(database, tenant, both[0])) == 3


def test_twins_of_one_submission_all_get_its_result(cluster_school, twice):
    both = twice()
    attempt = both[0].start(cluster_school.quiz())
    results = at_once(*(lambda each=each: each.submit(attempt, "same") for each in both * 3))
    assert results == [both[0].get(attempt)] * 6 and results[0].HasField("score")


def test_a_save_that_races_a_submission_is_marked_or_refused(cluster_school, twice):
    quiz = cluster_school.quiz(kinds=[CHOICE])
    for _ in range(10):
        here, there = twice()
        attempt = here.start(quiz)
        saved, done = at_once(
            lambda here=here, a=attempt: here.save(a, quiz.questions[0].key),
            lambda there=there, a=attempt: there.submit(a),
        )
        assert done.score == (saved != "already_committed")
        assert here.get(attempt) == done


def meddling(peers, meddle):
    """Has something happen on the cluster each time that this process is in mid-marking."""
    grade = peers.algebra.Grade

    async def meddled(request):
        await asyncio.to_thread(meddle)
        return await grade(request)

    peers.algebra.Grade = meddled


async def test_a_save_that_lands_while_the_verifier_marks_is_marked_too(
    cluster_school, database, peers, tenant
):
    quiz, learner = cluster_school.quiz(), cluster_school.learner()
    attempt = learner.save(learner.start(quiz), right(quiz.questions[0]))
    request = SubmitAttemptRequest(name=attempt.name)
    caller.current.set(caller.Caller(tenant, learner.subject, caller.Role.LEARNER))
    saves = [right(quiz.questions[1])] * 6
    meddling(peers, lambda: saves and learner.save(attempt, saves.pop()))
    with pytest.raises(GaveUp):
        await submission.submit(database, peers, request)
    saves[:] = [right(quiz.questions[2])]
    assert (await submission.submit(database, peers, request)).head.score == 3


async def test_two_replicas_close_each_test_once(cluster_school, twice, database, tenant):
    learners = [twice()[0] for _ in range(6)]
    assignment = cluster_school.assign(cluster_school.quiz(), TEST, due_time=in_seconds(3600))
    for learner in learners:
        learner.type(learner.start(assignment), "1")
    cluster_school.change(assignment, due_time=in_seconds(-1))
    while cluster_school.summary(assignment).summary.submitted < 6:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    assert [len(await recorded(database, tenant, learner)) for learner in learners] == [3] * 6


async def test_an_overloaded_verifier_costs_no_mark_and_asks_for_no_rewrite(
    cluster_school, database, peers, tenant
):
    async def busy(request):
        return GradeResponse(results=[GradeResult(reason="busy")] * len(request.rows))

    quiz, learner = cluster_school.quiz(), cluster_school.learner()
    attempt = learner.save(learner.start(quiz), right(quiz.questions[0]))
    caller.current.set(caller.Caller(tenant, learner.subject, caller.Role.LEARNER))
    peers.algebra.Grade = busy
    with pytest.raises(Unavailable):
        await marking.find_unclear(peers, [(quiz.questions[0], "1")], "")
    with pytest.raises(Unavailable):
        await submission.submit(database, peers, SubmitAttemptRequest(name=attempt.name))
    assert learner.submit(attempt).score == 1


async def test_a_review_that_races_an_erasure_leaves_no_ledger(
    cluster_school, database, peers, tenant
):
    learner, explain = cluster_school.learner(), peers.algebra.Explain
    done = learner.do(cluster_school.quiz(review_policy=AT_ONCE))

    async def erasing(request):
        cluster_school.client.people.DeleteLearner(DeleteLearnerRequest(name=learner.name))
        return await explain(request)

    peers.algebra.Explain = erasing
    caller.current.set(caller.Caller(tenant, learner.subject, caller.Role.LEARNER))
    with pytest.raises(NotFound):
        await reviewing.review(database, peers, done.name)
    with refused("LEDGER_NOT_FOUND"):
        cluster_school.client.ledgers.GetLedger(GetLedgerRequest(name=f"ledgers/{learner.name}"))
