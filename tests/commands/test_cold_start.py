"""What a short command loads, which is most of what it costs."""

import subprocess
import sys

from support.programs import environment

# Each with all that is inside it.
NOT_FOR_GEN = """
aiohttp aiosmtplib alembic cryptography highspy jsonschema jwt nats numpy prometheus_client psycopg
rich sqlalchemy.orm sqlalchemy.dialects.postgresql structlog sympy typst
wellposed.v1.quiz_pb2_grpc
wellposed_assembler.formats.exports wellposed_assembler.selection.sets
wellposed_cli.commands.serve
wellposed_generator.chain.solver wellposed_generator.sandbox.running
wellposed_generator.writing.interview
wellposed_tutor
wellposed_verifier.algebra.claims wellposed_verifier.algebra.grading
wellposed_verifier.algebra.working
"""
PROGRAM = """
import atexit, sys
from wellposed_cli.main import main
atexit.register(lambda: print("loaded:", *sys.modules))
main()
"""


def test_gen_loads_nothing_heavy_that_it_does_not_use(tmp_path):
    arguments = ["gen", "--schema", "quadratic", "--count", "10", "--out", tmp_path]
    output = subprocess.check_output(
        [sys.executable, "-c", PROGRAM, *arguments], env=environment(), text=True
    )
    loaded = set(output.rpartition("loaded:")[2].split())
    assert "wellposed_assembler.service" in loaded
    assert not loaded.intersection(NOT_FOR_GEN.split())
