import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import tokens
from support.calls import all_pages, refused
from support.schemas import quadratics
from support.school import Learner, School
from wellposed.client import Client, WellposedError
from wellposed.v1 import (
    assembler_pb2,
    assignment_pb2,
    generator_pb2,
    ledger_pb2,
    people_pb2,
    quiz_pb2,
    tenant_pb2,
)


@pytest.fixture
def ours(shared_cluster, tenant):
    with Client(shared_cluster.addresses, token=tokens.mint(tenant, sub="Ms Ito")) as client:
        yield client


@pytest.fixture
def theirs(shared_cluster):
    with Client(shared_cluster.addresses, token=tokens.mint(uuid.uuid4().hex)) as client:
        yield client


def limit(client, **limits):
    client.tenant.SetLimits(tenant_pb2.SetLimitsRequest(limits=tenant_pb2.Limits(**limits)))


def usage(client):
    return all_pages(client.tenant.ListUsage, tenant_pb2.ListUsageRequest(page_size=2), "usage")


def test_another_tenant_finds_nothing_even_by_its_exact_name(ours, theirs):
    job = ours.generate(quadratics())
    paper = ours.assemble([job.pool], count=2, ledgers=["ledgers/9B"])
    a, g, ld = assembler_pb2, generator_pb2, ledger_pb2
    for call, request in [
        (theirs.generator.GetJob, g.GetJobRequest(name=job.name)),
        (theirs.generator.WatchJob, g.WatchJobRequest(name=job.name)),
        (theirs.generator.CancelJob, g.CancelJobRequest(name=job.name)),
        (theirs.generator.DeleteJob, g.DeleteJobRequest(name=job.name)),
        (theirs.pools.GetPool, a.GetPoolRequest(name=job.pool)),
        (theirs.pools.WatchPool, a.WatchPoolRequest(name=job.pool)),
        (theirs.pools.ListItems, a.ListItemsRequest(pool=job.pool)),
        (theirs.pools.DeletePool, a.DeletePoolRequest(name=job.pool)),
        (theirs.assembler.CreatePaper, a.CreatePaperRequest(pools=[job.pool], quotas=paper.quotas)),
        (theirs.assembler.GetPaper, a.GetPaperRequest(name=paper.name)),
        (theirs.assembler.RenderPaper, a.RenderPaperRequest(name=paper.name)),
        (theirs.assembler.DeletePaper, a.DeletePaperRequest(name=paper.name)),
        (theirs.ledgers.GetLedger, ld.GetLedgerRequest(name="ledgers/9B")),
        (theirs.ledgers.ListEntries, ld.ListEntriesRequest(ledger="ledgers/9B")),
        (theirs.ledgers.AddEntries, ld.AddEntriesRequest(ledger="ledgers/9B")),
        (theirs.ledgers.RemoveEntries, ld.RemoveEntriesRequest(ledger="ledgers/9B")),
        (theirs.ledgers.DeleteLedger, ld.DeleteLedgerRequest(name="ledgers/9B")),
    ]:
        with pytest.raises(WellposedError, match="there is no"):
            next(call(request))
    for call, request in [
        (theirs.generator.ListJobs, g.ListJobsRequest()),
        (theirs.pools.ListPools, a.ListPoolsRequest()),
        (theirs.assembler.ListPapers, a.ListPapersRequest()),
        (theirs.ledgers.ListLedgers, ld.ListLedgersRequest()),
        (theirs.tenant.ListUsage, tenant_pb2.ListUsageRequest()),
    ]:
        assert call(request).ByteSize() == 0


def test_another_tenant_finds_no_quiz_or_attempt_even_with_a_learner_of_the_same_id(ours, theirs):
    school, q, a = School(ours), quiz_pb2, assignment_pb2
    learner, quiz = school.join(), school.quiz()
    assignment = school.assign(quiz)
    attempt = learner.start(assignment)
    namesake = people_pb2.Learner(name=learner.name)
    theirs.people.SaveLearners(people_pb2.SaveLearnersRequest(learners=[namesake]))
    stranger, quizzes, assignments = (
        Learner(theirs, learner.subject),
        theirs.quizzes,
        theirs.assignments,
    )
    for call, request in [
        (quizzes.CreateQuiz, q.CreateQuizRequest(paper=quiz.paper)),
        (quizzes.GetQuiz, q.GetQuizRequest(name=quiz.name)),
        (quizzes.UpdateQuiz, q.UpdateQuizRequest(name=quiz.name)),
        (quizzes.PublishQuiz, q.PublishQuizRequest(name=quiz.name)),
        (quizzes.DeleteQuiz, q.DeleteQuizRequest(name=quiz.name)),
        (quizzes.GetQuizSummary, q.GetQuizSummaryRequest(name=quiz.name)),
        (quizzes.ListAttemptReports, q.ListAttemptReportsRequest(quiz=quiz.name)),
        (quizzes.GetAttemptReport, q.GetAttemptReportRequest(attempt=attempt.name)),
        (assignments.GetAssignment, a.GetAssignmentRequest(name=assignment.name)),
        (assignments.UpdateAssignment, a.UpdateAssignmentRequest(name=assignment.name)),
        (assignments.SyncAssignment, a.SyncAssignmentRequest(name=assignment.name)),
        (assignments.DeleteAssignment, a.DeleteAssignmentRequest(name=assignment.name)),
        (assignments.GetAssignmentSummary, a.GetAssignmentSummaryRequest(name=assignment.name)),
        (stranger.start, quiz),
        (stranger.start, assignment),
        *((each, attempt) for each in (stranger.get, stranger.save, stranger.submit)),
    ]:
        with pytest.raises(WellposedError, match="there is no"):
            call(request)
    assert quizzes.ListQuizzes(q.ListQuizzesRequest()).ByteSize() == 0
    assert assignments.ListAssignments(a.ListAssignmentsRequest()).ByteSize() == 0
    assert stranger.list().ByteSize() == 0


def test_equal_schemas_ledger_names_and_request_ids_do_not_meet_across_tenants(ours, theirs):
    text, options = quadratics(2, 4), {"count": 3, "ledgers": ["ledgers/9B"], "request_id": "one"}
    assert ours.make_paper(text, **options).name != theirs.make_paper(text, **options).name
    assert [entry.candidates for entry in usage(theirs)] == [3]


def test_the_usage_log_counts_each_candidate_once_and_outlives_its_jobs(ours):
    text = quadratics(name="week")
    names = [ours.generate(schema).name for schema in (text, text, quadratics(1, 3, name="day"))]
    ours.generator.DeleteJob(generator_pb2.DeleteJobRequest(name=names[0]))
    assert [
        (entry.job, entry.subject, entry.schema_name, entry.candidates) for entry in usage(ours)
    ] == [
        (names[0], "Ms Ito", "week", 15),
        (names[1], "Ms Ito", "week", 0),
        (names[2], "Ms Ito", "day", 3),
    ]


def test_the_candidate_limit_stops_just_the_job_that_would_pass_it(ours, theirs):
    limit(ours, candidates_per_day=18)
    made = quadratics()
    ours.generate(made)
    with refused("CANDIDATE_LIMIT", "used 15 of its limit of 18"):
        ours.generate(quadratics(1, 4))
    for client, text in ((ours, quadratics(1, 3)), (ours, made), (theirs, quadratics())):
        assert client.generate(text).report.unique
    assert ours.tenant.GetLimits(tenant_pb2.GetLimitsRequest()).candidates_today == 18


def test_the_limit_on_running_jobs_holds_in_a_race(ours):
    def start(_):
        slow = generator_pb2.JobInput(schema_text=quadratics(-1000, 1000))
        try:
            return ours.generator.CreateJob(generator_pb2.CreateJobRequest(input=slow)).job.name
        except WellposedError as error:
            return error.reason

    limit(ours, running_jobs=2)
    with ThreadPoolExecutor(8) as threads:
        results = list(threads.map(start, range(8)))
    assert results.count("TOO_MANY_JOBS") == 6
    for name in set(results) - {"TOO_MANY_JOBS"}:
        ours.generator.CancelJob(generator_pb2.CancelJobRequest(name=name))
    assert ours.generate(quadratics()).report.unique == 15


def test_a_cancelled_job_pays_only_for_what_was_judged(ours):
    slow = generator_pb2.JobInput(schema_text=quadratics(-200, 200))
    name = ours.generator.CreateJob(generator_pb2.CreateJobRequest(input=slow)).job.name
    for update in ours.generator.WatchJob(generator_pb2.WatchJobRequest(name=name)):
        if update.job.report.judged:
            ours.generator.CancelJob(generator_pb2.CancelJobRequest(name=name))
    [entry] = usage(ours)
    assert 0 < entry.candidates == update.job.report.judged < update.job.report.candidates
