"""Each short cut finds what the general method does."""

import random

import pytest

from wellposed.v1.item_pb2 import FAMILY_QUADRATIC, Item
from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.number_line import solve_by_testing
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.standard_form import read_quadratic
from wellposed_verifier.kernel.systems import solve_small_system, solve_system
from wellposed_verifier.servicers import verify


def test_a_quadratic_in_standard_form_is_judged_as_the_parser_would_have_it():
    chance = random.Random(1)

    def term(*endings):
        number = chance.choice(["", "", "0", "07", "1", "2", "4", "6", "9", "999999999", "1" * 10])
        return number + chance.choice(endings)

    taken = 0
    for _ in range(600):
        text = chance.choice(["", "-"]) + term("x^2")
        for endings in (["x", "x", "x", "y"], [""]):
            text += chance.choice(["", f" + {term(*endings)}", f" - {term(*endings)}"])
        texts = [f"{text} = 0", f"{text} = 0 "]
        taken += bool(read_quadratic(texts[0]))
        assert read_quadratic(texts[1]) is None
        items = [Item(statement=each, unknowns=["x"], family=FAMILY_QUADRATIC) for each in texts]
        short, long = verify(items).judgements
        assert short == long, text
    assert 200 < taken < 500


@pytest.mark.parametrize("letters", ["xy", "xyz"])
def test_cramers_rule_agrees_with_elimination(letters):
    chance = random.Random(1)

    def side():
        terms = (f"{chance.choice(['', 0, 2, 3])}{letter}" for letter in chance.sample(letters, 2))
        return chance.choice([" + ", " - "]).join([*terms, str(chance.randrange(9))])

    taken = 0
    for _ in range(150):
        statement = parse_statement("; ".join(f"{side()} = -{side()}" for _ in letters))
        if solution := solve_small_system(statement):
            taken += 1
            assert solution == solve_system(statement, Budget())
    assert 100 < taken < 150


def test_the_normal_forms_roots_give_what_the_number_line_does():
    chance = random.Random(1)
    forms = ["sqrt({}) = {}", "root(3, {}) = {}", "sqrt({}) + sqrt({}) = 3", "sqrt(x^2) = {}"]
    forms += ["({})sqrt({}) = 0", "sqrt(x + sqrt({})) = 2", "sqrt({})/({}) = 0", "sqrt({})^2 = {}"]
    solved = 0
    for _ in range(200):
        insides = (f"{chance.choice(['', '-', 2])}x + {chance.randrange(3)}" for _ in range(2))
        statement = parse_statement(chance.choice(forms).format(*insides))
        if found := analyse(statement).solution:
            solved += 1
            tested = solve_by_testing(statement, Budget())
            assert list(map(str, found.answers)) == list(map(str, tested.answers))
            assert (found.identity, found.excluded) == (tested.identity, tested.excluded)
    assert solved > 150
