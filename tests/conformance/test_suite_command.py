"""`wellposed conformance`, against our own verifier and against none."""

import json
import socket
import subprocess
import sys

from wellposed.names import FAMILIES
from wellposed_cli.conformance import calls, catalogue


def test_our_verifier_conforms_in_every_family(run, private_address):
    outcome = json.loads(run("conformance", "--target", private_address, "--json").stdout)
    assert outcome["failures"] == []
    assert outcome["families"] == list(FAMILIES)
    # Describe is the one more.
    assert outcome["passed"] == len(catalogue.load()) + len(calls.RULES) + 1


def test_a_target_that_cannot_be_reached_is_not_a_failed_case(run):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{never_listening.getsockname()[1]}"
        done = run("conformance", "--target", address, "--timeout", 1, "--json", status=3)
    assert done.stdout == ""
    assert address in done.stderr


def test_a_target_without_a_port_is_bad_input(run):
    assert "is not HOST:PORT" in run("conformance", "--target", "localhost", status=2).stderr


def test_a_run_loads_nothing_of_our_verifier(private_address):
    program = f"""
import sys
from wellposed_cli.main import app
app(["conformance", "--target", {private_address!r}], standalone_mode=False)
print("loaded:", *{{name.partition(".")[0] for name in sys.modules}})
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    report, _, loaded = output.rpartition("loaded:")
    assert "conforms to version 1" in report
    assert "wellposed_cli" in loaded.split()
    assert "wellposed_verifier" not in loaded.split()
