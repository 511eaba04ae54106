"""The values given for a rejected example are the ones that made it."""

import pytest

from wellposed.client import Client, WellposedError
from wellposed.v1.generator_pb2 import ExplainRejectionsRequest, JobInput
from wellposed_generator import expansion

# Most are well-posed. A few each have a double root, or are not quadratic.
SCHEMA = """
schema "slips" family quadratic ask "Solve {statement}"
answer { r: int in [1, 40]  s: int in [-9, 30] }
param { half: 1/2  a: int in [-2, 2]  b: -a * (r + s)  c: a * r * s }
require { r + s != 7 }
"""


@pytest.fixture
def embedded(private_address):
    with Client(private_address) as client:
        yield client


def explained(client, job):
    return client.generator.ExplainRejections(ExplainRejectionsRequest(name=job.name)).rejections


@pytest.mark.parametrize(("limit", "sampled"), [(0, False), (7950, False), (900, True)])
def test_the_values_give_the_example_again(embedded, limit, sampled):
    job = embedded.generate(JobInput(schema_text=SCHEMA, limit=limit))
    assert (job.report.sampled, len(job.report.rejections)) == (sampled, 2)
    for rejection, origin in zip(job.report.rejections, explained(embedded, job), strict=True):
        values = {each.name: each.value for each in origin.values}
        assert list(values) == ["r", "s", "half", "a", "b", "c"]
        assert (origin.verdict, values["half"]) == (rejection.verdict, "1/2")
        assert set(rejection.example.answers) == {values["r"], values["s"]}
        assert (values["a"] == "0") == (rejection.example.statement == "0 = 0")


def test_a_job_of_another_release_is_not_guessed_at(embedded, monkeypatch):
    job = embedded.generate(JobInput(schema_text=SCHEMA, limit=900))
    monkeypatch.setattr(expansion, "REVISION", expansion.REVISION + 1)
    with pytest.raises(WellposedError) as caught:
        explained(embedded, job)
    assert caught.value.reason == "JOB_OUTDATED"
