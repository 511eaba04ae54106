"""Worked examples that are like a learner's problem, and do not show its answer."""

import random
import re

import pytest

from wellposed.solutions import steps
from wellposed.v1.coaching_pb2 import MakeTwinsRequest, OpenProblemRequest
from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_verifier.algebra.coaching.call import made_twins, opened
from wellposed_verifier.algebra.explaining.method import explain
from wellposed_verifier.algebra.screening.screen import leak
from wellposed_verifier.algebra.screening.secret import secret_of


def twins_of(statement, **fields):
    position = opened(OpenProblemRequest(statement=statement)).position
    return made_twins(MakeTwinsRequest(position=position, **fields)).twins


@pytest.mark.parametrize("name", bundled.names())
def test_each_schema_has_twins_whose_lines_pass_the_screen(name):
    schema = load(bundled.source(name))
    indices = sorted(random.Random(name).sample(list(plan(schema, 200).indices), 2))
    for item in build(schema, indices):
        method = steps.question(item).method
        problem = opened(OpenProblemRequest(statement=item.statement, method=method))
        secret = secret_of(problem.statement, problem.answer)
        twins = made_twins(MakeTwinsRequest(position=problem.position, seed=1)).twins
        assert twins, item.statement
        for twin in twins:
            assert twin.fingerprint != problem.fingerprint
            assert not set(secret_of(twin.statement, "").values) & set(secret.values)
            assert not leak("\n".join([twin.statement, *(s.line for s in twin.steps)]), secret)


@pytest.mark.parametrize("statement", ["3(x - 1) = 2x + 4", "x^2 + 7x + 12 = 0", "|x - 5| < 2"])
def test_the_best_twin_takes_the_same_moves(statement):
    moves = {str(step.kind) for step in explain(statement).steps}
    assert {step.kind for step in twins_of(statement)[0].steps} == moves


def test_the_seed_decides_and_excluded_problems_are_left_out():
    first = twins_of("3x + 5 = 26", seed=4)
    assert first == twins_of("3x + 5 = 26", seed=4) != twins_of("3x + 5 = 26", seed=5)
    taken = {twin.fingerprint for twin in first}
    others = twins_of("3x + 5 = 26", seed=4, exclude_fingerprints=taken)
    assert others
    assert not taken & {twin.fingerprint for twin in others}


@pytest.mark.parametrize("statement", ["3x + 5 = 26", "4x - 7 = 13", "5x + 2 = 3x + 10"])
@pytest.mark.parametrize("seed", range(4))
def test_the_best_twin_keeps_the_signs_and_has_a_friendly_answer(statement, seed):
    twin = twins_of(statement, seed=seed)[0]
    assert re.sub(r"\d", "", twin.statement) == re.sub(r"\d", "", statement)
    assert re.fullmatch(r"x = \d", twin.steps[-1].line)


def test_a_systems_twin_has_none_of_its_equations():
    statement = "x + y = 9; x - y = 1"
    twins = [twin for seed in range(12) for twin in twins_of(statement, seed=seed)]
    assert twins
    assert not {row for twin in twins for row in twin.statement.split("; ")} & {
        *statement.split("; ")
    }
