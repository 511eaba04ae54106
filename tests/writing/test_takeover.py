"""A model job on a cluster, whose generator is killed while the blind solver is at work."""

import asyncio

import nats
import pytest

from support import tokens
from support.clusters import cluster_on
from support.writing import TOKENS, Author, is_solvers, schema_of, storyteller
from wellposed.client import Client, WellposedError
from wellposed.v1 import generator_pb2 as pb
from wellposed.v1.assembler_pb2 import PublishPoolRequest
from wellposed.v1.events_pb2 import ModelJobCompleted
from wellposed.v1.quiz_pb2 import CreateQuizRequest
from wellposed.v1.tenant_pb2 import GetLimitsRequest, Limits, SetLimitsRequest

pytestmark = pytest.mark.slow


@pytest.fixture
def cluster(postgres, model, tmp_path):
    settings = {"WELLPOSED_MODEL_URL": model.url, "WELLPOSED_JWT_SECRET": tokens.SECRET}
    with cluster_on(postgres.new_database(), tmp_path, **settings) as own:
        own.start()
        yield own


async def events_of(url, tenant):
    connection = await nats.connect(url)
    try:
        subject = f"wellposed.events.{tenant}.model_job_completed"
        events = await connection.jetstream().pull_subscribe(subject, stream="WELLPOSED_EVENTS")
        return [ModelJobCompleted.FromString(each.data) for each in await events.fetch(5, 30)]
    finally:
        await connection.close()


def test_the_next_generator_goes_on_and_nothing_is_written_or_charged_twice(cluster, model, tenant):
    [generator], tell, victims = cluster.replicas["generator"], storyteller(), [1]

    def script(request):
        if is_solvers(request) and len(written()) == 2 and victims and victims.pop():
            generator.kill()
            generator.start(wait=False)
        return tell(request)

    def written():
        return [request for request in model.requests if not is_solvers(request)]

    model.script = script
    with (
        Client(cluster.addresses, token=tokens.mint(tenant, sub="the-admin")) as admin,
        Client(cluster.addresses, token=tokens.mint(tenant, "author", sub="ms-kim")) as client,
    ):
        author = Author(client)
        with pytest.raises(WellposedError, match="switched off"):
            author.start(author.asking())
        limits = Limits(model_jobs=True, model_items_per_day=3)
        admin.tenant.SetLimits(SetLimitsRequest(limits=limits))
        job = author.stories(schema_of(3, 5, "7, 8, 9"), 3)
        assert (job.state, victims) == (pb.JOB_STATE_SUCCEEDED, [])
        assert (job.report.unique, len(written()), job.writing.rejected) == (3, 3, {})
        assert admin.tenant.GetLimits(GetLimitsRequest()).model_items_today == 3
        usage = Author(admin).usage(job)
        assert (usage.subject, usage.candidates) == ("ms-kim", 3)
        assert usage.model_tokens > 3 * TOKENS
        assert "ms-kim" not in f"{job}{[request.body for request in model.requests]}"
        client.pools.PublishPool(PublishPoolRequest(name=job.pool))
        assert client.quizzes.CreateQuiz(CreateQuizRequest(job=job.name)).quiz.question_count == 3
    [event] = asyncio.run(events_of(cluster.environment["WELLPOSED_NATS_URL"], tenant))
    assert (event.job, event.unique, event.failure, event.stories) == (job.name, 3, "", True)
