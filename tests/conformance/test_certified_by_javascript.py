"""The JavaScript verifier does the certifying, over TLS and with a token."""

from pathlib import Path

import pytest

from local_cluster.process import free_port
from support import certificates, javascript
from support.clusters import Replica
from support.goldens import GOLDEN, REQUESTS
from wellposed.client import Client
from wellposed.v1.assembler_pb2 import ListPoolsRequest


@pytest.mark.parametrize(("setting", "ours_too"), [("DELEGATE", False), ("SECOND_OPINION", True)])
def test_the_golden_papers_are_unchanged(run, tmp_path, setting, ours_too):
    tls, name = certificates.make(tmp_path), f"WELLPOSED_{setting}"
    arguments = ("--tls-cert", str(tls.cert), "--tls-key", str(tls.key))
    with javascript.serving(*arguments, token="sesame") as address:
        settings = {name: address, f"{name}_CA": str(tls.ca), f"{name}_TOKEN": "sesame"}
        server = Replica("", f"127.0.0.1:{free_port()}", tmp_path, settings)
        try:
            server.start()
            for paper, request in REQUESTS.items():
                run("gen", *request.split(), "--out", paper, "--server", server.address)
                for golden in (GOLDEN / paper).iterdir():
                    assert Path(paper, golden.name).read_bytes() == golden.read_bytes()
            with Client(server.address) as client:
                pools = client.pools.ListPools(ListPoolsRequest()).pools
        finally:
            server.kill()
    [judge] = {verifier for pool in pools for verifier in pool.verifiers}
    assert ("wellposed/" in judge, "javascript" in judge.lower()) == (ours_too, True)
