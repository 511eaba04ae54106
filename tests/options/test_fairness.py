"""The benchmark's blind rules, on quizzes from one schema."""

import runpy
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from wellposed.v1.options_pb2 import AnswerOption, OptionsResult
from wellposed_generator import bundled

guessers = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "options.py"))
)
# Their keys are larger than most of their slips, or smaller, or more closely tied to the statement.
SCHEMAS = ["two_step_division", "one_step_multiply", "rational_cross_multiplying"]


@cache
def quiz(schema):
    (items,) = guessers.sample([bundled.source(schema)], "schema", 30, seed=3).values()
    return guessers.ask(items, 600)


def gains(asked):
    return guessers.choice_gains(guessers.marked(guessers.together(asked)), guessers.keys_of(asked))


@pytest.mark.parametrize("schema", SCHEMAS)
def test_no_blind_rule_finds_the_keys_of_one_schema(schema):
    """The best of 300 rules gains about 5 points by luck on so few, hence the bound of 10."""
    asked = quiz(schema)
    found = gains(asked)
    assert guessers.best(found)[0] < 10
    assert guessers.held_out({x: found[x] for x in guessers.CHILDS_RULES}, asked) < 5
    assert guessers.held_out(guessers.claim_gains(asked), asked) < 10


def test_many_distractors_come_from_the_faulty_rules():
    assert guessers.rule_made([each for schema in SCHEMAS for each in quiz(schema)]) > 40


def test_the_rules_catch_options_that_are_just_the_first_slips():
    def naive(made):
        options = [made.options[made.key], *made.slips[:3]]
        claim = {"option": AnswerOption(line=options[-1].line), "is_true": False}
        return OptionsResult(options=options, claim=made.claim if made.claim.is_true else claim)

    careless = [replace(each, made=naive(each.made)) for each in quiz("rational_cross_multiplying")]
    found = gains(careless)
    assert min(found["pick in place 1"].mean(), found["pick whole"].mean()) > 10
    assert guessers.held_out(guessers.claim_gains(careless), careless) > 10
