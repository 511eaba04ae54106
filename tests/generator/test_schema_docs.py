"""The examples in docs/schemas.md do what the page says."""

import re
from collections import Counter
from pathlib import Path

import pytest

from wellposed.names import FAMILY_NAMES
from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load

PAGE = (Path(__file__).parents[2] / "docs" / "schemas.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```kiln\n(.*?)```", PAGE, re.DOTALL)
TEMPLATES = re.findall(r"^\| `(.*=.*)` \| `(.*)` \| `(.*)` \|$", PAGE, re.MULTILINE)


def test_the_examples_are_found() -> None:
    assert EXAMPLES
    assert TEMPLATES


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_gives_what_its_comment_says(text: str) -> None:
    schema = load(text)
    items = build(schema, plan(schema, 0).indices)
    assert text.startswith(f"# {len(items)} candidates, the first of them {items[0].statement}\n")


@pytest.mark.parametrize(("template", "values", "printed"), TEMPLATES)
def test_a_template_prints_as_shown(template: str, values: str, printed: str) -> None:
    head = 'schema "s" family linear ask "{poly}" solution none'
    (item,) = build(load(f'{head} param {{ {values} }} statement "{template}"'), [0])
    assert item.statement == printed.replace("\\|", "|")


def test_every_bundled_schema_is_named_under_its_family() -> None:
    rows = re.findall(r"^\| ([a-z]+) \| (`.*`) \|$", PAGE, re.MULTILINE)
    shown = {name: family for family, names in rows for name in re.findall(r"\w+", names)}
    assert shown == {
        name: FAMILY_NAMES[load(bundled.source(name)).family] for name in bundled.names()
    }


@pytest.mark.parametrize("name", ["quadratic", "rational"])
def test_the_level_counts_are_current(name: str) -> None:
    schema = load(bundled.source(name))
    levels = Counter(item.level for item in build(schema, plan(schema, 0).indices))
    assert f"| `{name}` | {' | '.join(str(levels[level]) for level in range(1, 6))} |" in PAGE
