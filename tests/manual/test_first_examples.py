"""The manual's examples run as they are printed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from support.programs import environment

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", ["README.md", "docs/commands.md"])
def test_commands_succeed_in_the_order_shown(run, page):
    lines = "".join(blocks(page, "sh")).splitlines()
    commands = [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("wellposed ")
    ]
    assert commands
    for arguments in commands:
        run(*arguments, fresh=page == "README.md")


@pytest.mark.parametrize(
    ("page", "printed"),
    [("README.md", "x^2"), ("docs/api.md", "needs 500"), ("docs/class-sets.md", "distinct_items")],
)
def test_client_examples_run(private_address, tmp_path, page, printed):
    [example] = blocks(page, "python")
    settings = environment(WELLPOSED_SERVER=private_address)
    output = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, env=settings)
    assert printed in output.decode()


def test_the_readmes_example_is_the_one_that_is_type_checked():
    [example] = blocks("README.md", "python")
    assert (ROOT / "examples/make_worksheet.py").read_text().endswith(example)
