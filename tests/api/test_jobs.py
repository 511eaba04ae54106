import uuid

import pytest

from support.calls import all_pages, items_of, refused
from support.schemas import CARELESS_RATIONAL, quadratics
from wellposed.v1 import generator_pb2 as pb
from wellposed.v1.assembler_pb2 import (
    DeletePoolRequest,
    GetPoolRequest,
    ListPoolsRequest,
    RecertifyPoolRequest,
)
from wellposed.v1.item_pb2 import VERDICT_ANSWER_MISMATCH, VERDICT_EXTRANEOUS_ROOT
from wellposed.v1.pool_pb2 import POOL_STATE_SEALED

HUGE = {"low": -1000, "high": 1000}


def start(client, text, request_id="", **options):
    request = pb.CreateJobRequest(
        input=pb.JobInput(schema_text=text, **options), request_id=request_id
    )
    return client.generator.CreateJob(request).job


def test_the_bundled_quadratics_fill_all_five_levels(client):
    report = client.generate("quadratic").report
    assert (report.candidates, report.rejected, report.duplicates) == (171, 0, 0)
    assert sorted(report.levels) == [1, 2, 3, 4, 5]
    assert sum(report.levels.values()) == report.unique == 171


def test_a_forgotten_condition_shows_as_rejections_with_the_first_example(client):
    job = client.generate(CARELESS_RATIONAL)
    [rejection] = job.report.rejections
    assert (job.report.candidates, job.report.unique) == (338, 312)
    assert (rejection.verdict, rejection.count) == (VERDICT_EXTRANEOUS_ROOT, 26)
    assert rejection.example.statement == "(x + 6)/(x + 6) = 2"
    assert len(items_of(client, job.pool)) == 312


def test_a_sign_slip_in_a_schema_lets_nothing_into_the_pool(client):
    job = client.generate(quadratics(b="a * (r + s)"))
    assert [(r.verdict, r.count) for r in job.report.rejections] == [(VERDICT_ANSWER_MISMATCH, 15)]
    assert items_of(client, job.pool) == []


def test_of_equal_fingerprints_the_first_in_enumeration_order_stays(client):
    job = client.generate(quadratics(1, 30, a="int in [2, 4]", require="r != s"))
    assert (job.report.candidates, job.report.duplicates) == (2610, 2610 - 435)
    assert [item.statement for item in items_of(client, job.pool, page_size=100)] == [
        f"2x^2 - {2 * (r + s)}x + {2 * r * s} = 0" for r in range(1, 31) for s in range(r + 1, 31)
    ]


def test_a_schema_without_candidates_gives_an_empty_sealed_pool(client):
    job = client.generate(quadratics(require="r > 100"))
    assert client.pools.GetPool(GetPoolRequest(name=job.pool)).pool.state == POOL_STATE_SEALED
    assert job.report.candidates == job.report.unique == 0


def test_the_same_input_gives_the_same_pool(client):
    text = quadratics()
    first, second = client.generate(text), client.generate(text)
    assert first.name != second.name
    assert (first.pool, first.report) == (second.pool, second.report)
    listed = all_pages(client.pools.ListPools, ListPoolsRequest(page_size=2), "pools")
    assert [pool.name for pool in listed].count(first.pool) == 1


def test_item_ids_follow_from_the_items(client):
    one, other = (items_of(client, client.generate(quadratics()).pool) for _ in range(2))
    assert one == other
    assert len({item.id for item in one}) == 15


def test_a_job_keeps_a_snapshot_of_a_bundled_schema(client):
    name = client.generate("rational").name
    job = client.generator.GetJob(pb.GetJobRequest(name=name)).job
    assert "family rational" in job.input.schema_text
    assert job.input.limit == 100_000
    assert job.end_time.ToNanoseconds() >= job.create_time.ToNanoseconds() > 0


def test_watching_shows_progress_that_only_grows(client):
    seen = []
    client.generate(quadratics(-80, 80), lambda job: seen.append(job.report.judged))
    assert seen == sorted(seen)
    assert seen[-1] == 161 * 160 // 2


def test_a_limit_gives_a_sample_and_says_so(client):
    report = client.generate(pb.JobInput(schema_text=quadratics(-50, 50), limit=700)).report
    assert (report.candidates, report.sampled) == (700, True)


def test_a_cancelled_job_stays_cancelled_and_its_pool_gives_no_paper(client):
    job = start(client, quadratics(**HUGE))
    for update in client.generator.WatchJob(pb.WatchJobRequest(name=job.name)):
        if update.job.report.judged:
            client.generator.CancelJob(pb.CancelJobRequest(name=job.name))
    assert update.job.state == pb.JOB_STATE_CANCELLED
    with refused("POOL_NOT_SEALED"):
        client.assemble([job.pool], count=1)


def test_cancelling_one_of_two_equal_jobs_lets_the_other_finish(client):
    text = quadratics(-60, 60)
    first, second = start(client, text), start(client, text)
    client.generator.CancelJob(pb.CancelJobRequest(name=first.name))
    *_, last = client.generator.WatchJob(pb.WatchJobRequest(name=second.name))
    assert (last.job.state, last.job.report.unique) == (pb.JOB_STATE_SUCCEEDED, 121 * 60)


def test_cancelling_a_finished_job_changes_nothing(client):
    name = client.generate(quadratics()).name
    job = client.generator.CancelJob(pb.CancelJobRequest(name=name)).job
    assert job.state == pb.JOB_STATE_SUCCEEDED


def test_a_small_job_is_not_stuck_behind_a_huge_one(client):
    huge = start(client, quadratics(-400, 400), limit=0)
    next(
        u
        for u in client.generator.WatchJob(pb.WatchJobRequest(name=huge.name))
        if u.job.report.judged
    )
    client.generate(quadratics())
    stopped = client.generator.CancelJob(pb.CancelJobRequest(name=huge.name)).job
    assert stopped.report.judged < stopped.report.candidates / 2


def test_a_job_is_deleted_only_once_it_has_ended(client):
    name = start(client, quadratics(**HUGE)).name
    with refused("JOB_RUNNING"):
        client.generator.DeleteJob(pb.DeleteJobRequest(name=name))
    client.generator.CancelJob(pb.CancelJobRequest(name=name))
    client.generator.DeleteJob(pb.DeleteJobRequest(name=name))
    with refused("JOB_NOT_FOUND"):
        client.generator.GetJob(pb.GetJobRequest(name=name))


def test_a_deleted_pool_leaves_its_papers_and_is_made_again_the_same(client):
    text = quadratics()
    pool = client.generate(text).pool
    paper = client.assemble([pool], count=5, seed=1)
    client.pools.DeletePool(DeletePoolRequest(name=pool))
    with refused("POOL_NOT_FOUND"):
        items_of(client, pool)
    assert client.render(paper.name) == client.render(client.make_paper(text, count=5, seed=1))


def test_a_sound_pool_is_certified_again_unchanged(client):
    name = client.generate(quadratics(-30, 30)).pool
    before = client.pools.GetPool(GetPoolRequest(name=name)).pool
    updates = list(client.pools.RecertifyPool(RecertifyPoolRequest(name=name)))
    assert [(u.done, u.withdrawn) for u in updates] == [(1000, 0), (1830, 0), (1830, 0)]
    assert updates[-1].pool == before
    assert before.verifiers[0].startswith("wellposed/")


def test_a_repeated_request_id_returns_the_first_job(client):
    text, request_id = quadratics(), str(uuid.uuid4())
    assert start(client, text, request_id).name == start(client, text, request_id).name
    with refused("REQUEST_ID_REUSED"):
        start(client, quadratics(), request_id)


def test_jobs_are_listed_oldest_first_in_pages(client):
    names = [start(client, quadratics()).name for _ in range(5)]
    listed = all_pages(client.generator.ListJobs, pb.ListJobsRequest(page_size=2), "jobs")
    assert [job.name for job in listed][-5:] == names


@pytest.mark.parametrize("token", ["nonsense", "WzFd", "bnVsbA==", "中"])
def test_a_strange_page_token_is_refused(client, token):
    with refused("PAGE_TOKEN_INVALID"):
        client.generator.ListJobs(pb.ListJobsRequest(page_token=token))


def test_a_bad_schema_is_refused_with_its_place(client):
    with refused("SCHEMA_INVALID", "week1.kiln:10:10:") as caught:
        start(client, quadratics(b="a * typo"), file_name="week1.kiln")
    assert caught.value.metadata == {"file": "week1.kiln", "line": "10", "column": "10"}


def test_a_fault_that_only_values_show_fails_the_job(client):
    with refused("SCHEMA_INVALID", "digits"):
        client.generate(quadratics(b="(r + s) ^ 5000"))


def test_missing_things_have_stable_reasons(client):
    with refused("SCHEMA_NOT_FOUND", "quadratic"):
        client.generate("../quadratic")
    with refused("JOB_NOT_FOUND"):
        client.generator.GetJob(pb.GetJobRequest(name="jobs/none"))
    with refused("JOB_NOT_FOUND"):
        list(client.generator.WatchJob(pb.WatchJobRequest(name="jobs/none")))
    with refused("POOL_NOT_FOUND"):
        client.assemble(["pools/none"], count=1)
    with refused("INVALID_ARGUMENT", "jobs/"):
        client.generator.GetJob(pb.GetJobRequest(name="papers/\0"))
