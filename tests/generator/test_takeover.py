"""A job that one release created, and the next one runs."""

from support.schemas import quadratics
from wellposed.client import Addresses, Client
from wellposed.v1.generator_pb2 import CreateJobRequest, JobInput, WatchJobRequest
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import SERVICES, Settings
from wellposed_generator import expansion


def test_a_release_that_expands_otherwise_fills_a_pool_of_its_own(tmp_path, monkeypatch):
    text = quadratics()
    # Without an assembler, the job cannot finish.
    alone = Settings(("generator", "verifier"), Addresses(assembler="unix:absent"), data=tmp_path)
    with embedded(alone) as address, Client(address) as client:
        old = client.generator.CreateJob(CreateJobRequest(input=JobInput(schema_text=text))).job
    monkeypatch.setattr(expansion, "REVISION", expansion.REVISION + 1)
    with embedded(Settings(SERVICES, Addresses(), data=tmp_path)) as at, Client(at) as client:
        *_, last = client.generator.WatchJob(WatchJobRequest(name=old.name))
        assert last.job.report.unique == 15
        assert last.job.pool == client.generate(text).pool != old.pool
