"""The first promise: a fault in the generator cannot reach a paper."""

import subprocess
import sys

from support.schemas import quadratics
from wellposed.client import Client
from wellposed.v1.assembler_pb2 import ListItemsRequest
from wellposed.v1.item_pb2 import VERDICT_ANSWER_MISMATCH
from wellposed_generator import expansion


def test_a_sign_slip_planted_in_the_generator_is_caught(private_address, monkeypatch):
    propose = expansion.propose

    def slipping(schema, indices):
        proposed = propose(schema, indices)
        for item in proposed.items:
            item.statement = item.statement.replace("x^2 - ", "x^2 + ")
        return proposed

    monkeypatch.setattr(expansion, "propose", slipping)
    with Client(private_address) as client:
        job = client.generate(quadratics(-2, 2))
        kept = client.pools.ListItems(ListItemsRequest(pool=job.pool)).items
    # The slip spoils the four with roots that add up to more than 0, and x^2 - 1 and x^2 - 4.
    assert job.report.rejected == 6
    assert {r.verdict: r.count for r in job.report.rejections}[VERDICT_ANSWER_MISMATCH] == 4
    assert [sum(map(int, item.answers)) < 0 for item in kept] == [True] * 4


def test_a_host_of_the_verifier_alone_loads_no_other_service():
    program = """
import sys
from wellposed.client import Addresses
from wellposed_cli import main
from wellposed_cli.host import daemon, embedded, settings
with embedded.embedded(settings.Settings(("verifier",), Addresses())):
    print(*{name.partition(".")[0] for name in sys.modules})
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "wellposed_verifier" in loaded
    assert not loaded & {"wellposed_generator", "wellposed_assembler", "sqlalchemy"}
