"""Every faulty rule, applied to the worked solutions of items from every bundled schema."""

import functools
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_verifier.algebra.explaining.method import explain
from wellposed_verifier.algebra.statements import translate
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.working.checking import check
from wellposed_verifier.algebra.working.lines import Line, parse, solve
from wellposed_verifier.algebra.working.polynomials import equal
from wellposed_verifier.algebra.working.rules import RULES, wrong_lines
from wellposed_verifier.kernel.answers import same_set
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError

ITEMS = 2


@functools.cache
def solutions(schema_name):
    schema = load(bundled.source(schema_name))
    indices = list(plan(schema, 60).indices)
    chosen = random.Random(schema_name).sample(indices, min(ITEMS, len(indices)))
    return [explain(item.statement).lines for item in build(schema, chosen)]


def tree(text):
    """None for a conclusion in words, to which no rule applies."""
    try:
        return parse(translate(text).strict)
    except UnreadableError:
        return None


def changes_solutions(statement, line, wrong):
    """Decided by the kernel, apart from the checker."""
    try:
        if len(statement.letters) > 1:
            # A line may show part of a system, so the slip must contradict the whole.
            both = Line(statement.relations + wrong.relations)
            return bool(solve(statement).answers) and not solve(both).answers
        found = solve(wrong).answers
        # A slip that happens to drop just the false candidates is no error.
        return not any(same_set(found, solve(each).answers) for each in (line, statement))
    except (MalformedError, UndecidableError):
        return False


@functools.cache
def slips(schema_name):
    """One seeded slip for each rule and each line: the rule, the line's tree, and the working."""
    chance = random.Random(schema_name)
    found = []
    for lines in solutions(schema_name):
        for index, line in enumerate(map(tree, lines)):
            for name in RULES if line else ():
                results = wrong_lines(name, line)
                chance.shuffle(results)
                for wrong in results:
                    if changes_solutions(tree(lines[0]), line, wrong):
                        found.append((name, line, [*lines[: index + 1], str(wrong)]))
                        break
    return found


def shows(line, written):
    """Whether each written relation is in the line, side for side, one way round or the other."""
    return all(
        any(
            len(ours.sides) == len(theirs.sides) and all(map(equal, ours.sides, sides))
            for ours in line.relations
            for sides in (theirs.sides, theirs.sides[::-1])
        )
        for theirs in written.relations
    )


@pytest.mark.parametrize("schema_name", bundled.names())
@pytest.mark.slow
def test_each_slip_is_found_at_its_line_and_named(schema_name):
    assert slips(schema_name)
    for name, line, working in slips(schema_name):
        finding = check(working)
        assert finding.first_error == len(working) - 1, (name, working)
        assert finding.mistake, (name, working)
        if finding.mistake != name:
            rivals = wrong_lines(finding.mistake, line)
            assert any(shows(r, parse(working[-1])) for r in rivals), (name, working, finding)


@pytest.mark.slow
def test_every_rule_is_exercised():
    used = Counter(name for schema in bundled.names() for name, _, _ in slips(schema))
    assert set(used) == set(RULES)


def test_the_manual_has_a_true_example_of_each_rule_in_the_order_of_the_table():
    manual = (Path(__file__).parents[2] / "docs/working.md").read_text("utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \| `(.*)` \| `(.*)` \|$", manual, re.M)
    assert [check(lines).mistake for _, *lines in rows] == [row[0] for row in rows] == list(RULES)
