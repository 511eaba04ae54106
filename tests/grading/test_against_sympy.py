"""SymPy as a second opinion on what the grader decides with its own arithmetic."""

import random

import sympy

from wellposed_verifier.algebra.grading.call import ask as ask_sympy
from wellposed_verifier.algebra.grading.grader import grade

x, y = sympy.symbols("x y")


def polynomial(chance, monomials=(1, x, y, x * y, x**2)):
    terms = chance.sample(monomials, chance.randint(2, 3))
    return sum(chance.choice([-4, -2, -1, 1, 1, 2, 3]) * term for term in terms)


def test_a_product_is_factored_just_when_sympy_splits_no_factor():
    chance, seen = random.Random(1), set()
    for _ in range(120):
        monomials = chance.choice([(1, x, x**2), (1, x, y), (1, x, y, x * y, x**2, y**2)])
        first, second, third = (polynomial(chance, monomials) for _ in range(3))
        factors = [sympy.expand(first * second), third] if chance.random() < 0.3 else [first, third]
        splits = [sympy.factor_list(factor) for factor in factors]
        whole = all(abs(number) == 1 and [n for _, n in rest] == [1] for number, rest in splits)
        key, response = str(sympy.expand(sympy.prod(factors))), "({})({})".format(*factors)
        assert grade(key, response, ask_sympy, "factored").correct is whole, response
        seen.add(whole)
    assert seen == {True, False}


def test_fractions_are_equal_just_when_sympy_cancels_their_difference():
    chance, seen = random.Random(2), set()
    for _ in range(60):
        a, b, c, d = (polynomial(chance) for _ in range(4))
        total = sympy.cancel((a * d + chance.choice([1, -1]) * c * b) / (b * d))
        equal = sympy.cancel(a / b + c / d - total) == 0
        key = "({})/({})".format(*sympy.fraction(total))
        assert grade(key, f"({a})/({b}) + ({c})/({d})", None).correct is equal, key
        seen.add(equal)
    assert seen == {True, False}


def test_lines_and_half_planes_are_the_same_just_when_they_are_multiples():
    chance = random.Random(3)
    for _ in range(60):
        left = chance.randint(1, 5) * x + chance.choice([-3, 1, 2]) * y
        right, scale, slip = chance.randint(-9, 9), chance.choice([-2, 3]), chance.randint(0, 1)
        sign = chance.choice(["=", "<", ">="])
        response = f"{scale * left} {sign} {scale * right + slip}"
        same = not slip and (sign == "=" or scale > 0)
        assert grade(f"{left} {sign} {right}", response, None).correct is same, response
