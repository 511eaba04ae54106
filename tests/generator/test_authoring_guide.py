"""Follows docs/authoring.md as a reader would, and compares what the commands print."""

import doctest
import re
from pathlib import Path

from wellposed_generator import bundled

PAGE = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text(encoding="utf-8")


def test_the_commands_print_what_the_guide_quotes(run, private_address):
    schema, commands = "", 0
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL):
        if kind == "kiln":
            schema += block
            Path("mine.kiln").write_text(schema, encoding="utf-8")
            continue
        for session in block.split("$ wellposed ")[1:]:
            command, quoted = session.split("\n", 1)
            out = run(*command.split(), env={"WELLPOSED_SERVER": private_address}).stdout
            assert doctest.OutputChecker().check_output(quoted, out, doctest.ELLIPSIS), out
            commands += 1
    assert commands == PAGE.count("$ ") > 0


def test_the_schemas_that_it_points_to_are_bundled():
    named = set(re.findall(r"`(\w+)\.kiln`", PAGE))
    assert named - set(bundled.names()) == {"mine"}
