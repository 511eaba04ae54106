"""Every bundled schema's items have worked solutions, from the start and from part way."""

import functools
import random

import pytest

from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_verifier.algebra.explaining.cases import solutions
from wellposed_verifier.algebra.explaining.method import explain
from wellposed_verifier.algebra.explaining.moves import ALWAYS, NEVER
from wellposed_verifier.algebra.working.checking import check
from wellposed_verifier.kernel.answers import read_answers, same_set
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.tree import holds_letter

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", bundled.names())]


@functools.cache
def sample(name):
    schema = load(bundled.source(name))
    indices = list(plan(schema, 200).indices)
    return build(schema, sorted(random.Random(name).sample(indices, 12)))


def states_its_answer(line):
    """Each relation has an unknown alone, and numbers on its other sides."""
    return line in (NEVER, "0x = 1", ALWAYS) or all(
        [type(side) for side in relation.sides if holds_letter(side)] == [str]
        for relation in parse_statement(line).relations
    )


def assert_ends_at_the_answers(explanation, item):
    assert not explanation.obstacle, explanation
    last = explanation.lines[-1]
    assert states_its_answer(last), explanation
    assert same_set(solutions(last), read_answers(list(item.answers), len(item.unknowns)))


def test_each_item_is_worked_to_its_answers(name):
    for item in sample(name):
        explanation = explain(item.statement)
        assert explanation.steps, explanation
        assert_ends_at_the_answers(explanation, item)


def test_the_working_can_be_taken_up_at_any_line(name):
    for item in sample(name):
        for line in explain(item.statement).lines[1:]:
            assert_ends_at_the_answers(explain(item.statement, line), item)


def test_the_working_passes_the_check_that_learners_get(name):
    for item in sample(name):
        lines = explain(item.statement).lines
        assert check(lines).first_error is None, lines
