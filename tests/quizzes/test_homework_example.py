import subprocess
import sys
from pathlib import Path

import pytest

from support import tokens
from support.programs import environment

EXAMPLE = Path(__file__).parents[2] / "examples/homework.py"


@pytest.mark.parametrize("way", ["embedded", "cluster"])
def test_the_example_takes_a_class_from_a_schema_to_marked_homework(request, tenant, way):
    if way == "embedded":
        settings = {"WELLPOSED_SERVER": request.getfixturevalue("private_address")}
    else:
        cluster = request.getfixturevalue("shared_cluster")
        settings = {**cluster.client_environment, "WELLPOSED_TOKEN": tokens.mint(tenant)}
    output = subprocess.check_output(
        [sys.executable, EXAMPLE], env=environment(**settings), text=True
    )
    assert output.count("Ben reviews: Solve ") == output.count("  Divide by ") == 2
    assert output.splitlines()[-4:] == [
        "learners/ada: 4 of 4",
        "learners/ben: 2 of 4",
        "learners/chen: not finished",
        "moved-without-sign-change: 2 times",
    ]
