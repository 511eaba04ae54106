"""The benchmark's blind rules, on 1,000 questions from every family."""

import runpy
from dataclasses import replace
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from wellposed.v1.options_pb2 import AnswerOption, OptionsResult
from wellposed_verifier.algebra.options import choosing, fitting
from wellposed_verifier.algebra.options.problems import study
from wellposed_verifier.algebra.options.slates import pool

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "options.py"


@pytest.fixture(scope="module")
def guessers():
    return SimpleNamespace(**runpy.run_path(str(BENCHMARK)))


@pytest.fixture(scope="module")
def asked(guessers):
    """Each statement is asked twice, under two seeds, which halves the cost."""
    return guessers.ask(guessers.sample(63, seed=3) * 2)


def test_no_blind_rule_beats_chance_by_five_points(guessers, asked):
    assert len(asked) >= 1000
    for edges in (guessers.choice_edges(asked), guessers.claim_edges(asked)):
        assert {rule: edge for rule, edge in edges.items() if edge > 5} == {}


def test_most_distractors_come_from_the_faulty_rules(guessers, asked):
    assert guessers.rule_made(asked) > 55


def test_the_rules_catch_options_that_are_just_the_first_slips(guessers, asked):
    def naive(made):
        options = [made.options[made.key], *made.slips[:3]]
        claim = {"option": AnswerOption(line=options[-1].line), "is_true": False}
        return OptionsResult(options=options, claim=made.claim if made.claim.is_true else claim)

    careless = [replace(each, made=naive(each.made)) for each in asked if each.made.slips[2:]]
    edges = guessers.choice_edges(careless)
    assert min(edges["pick in place 1"], edges["pick whole"], edges["pick most parts shared"]) > 5
    assert max(guessers.claim_edges(careless).values()) > 5


def test_fitting_takes_a_guessers_edge_away(guessers, monkeypatch):
    problems = [study(f"{a}x + 3 = {a * r + 3}") for a in (2, 3, 5) for r in range(1, 9)] * 8
    fitted = fitting.fit([pool(problem, Random(n)) for n, problem in enumerate(problems)], 2)
    free = replace(fitted, single=0 * fitted.single, joint=0 * fitted.joint)

    def edge_of_positive(prices):
        monkeypatch.setattr(choosing, "_prices", lambda group, count: prices)
        asked = guessers.ask([("", "", problem.statement) for problem in problems], 2)
        return guessers.choice_edges(asked)["pick positive"]

    assert edge_of_positive(fitted) < 5 < edge_of_positive(free)
