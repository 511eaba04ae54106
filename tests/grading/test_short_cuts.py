import random

import pytest

from support.long_way import the_long_way
from wellposed_verifier.algebra.grading.grader import grade
from wellposed_verifier.algebra.grading.reasons import BadRowError

TEXTS = [
    *("x = -12/5", "1.200", "1,200", r"\frac{3}{4}", r"2\sqrt{5}", "sqrt(8)", "(1, 2)", "3 or -4"),
    *(r"\{-4, 4\}", r"\left[-1, \infty\right)", r"-1 \le x < 2", "(x + 2)(x - 3)", "x² - 1"),
    *("<p>8</p>", "0.1(6)", "12 000", "+ or -3", "2e3", "R", "y = 2x", "3 x 10^2"),
]
PIECES = [*"xyeRU0125-+/^()[]{},;=<>|.*:±√²\\$ ", "", "", " or ", "inf", "000", r"\left(", r"\le"]


def outcome(key, response, **options):
    try:
        return grade(key, response, lambda *_: False, **options)
    except BadRowError as error:
        return str(error)


@pytest.mark.parametrize("text", TEXTS)
def test_no_short_cut_changes_a_grade(text):
    chance = random.Random(text)
    rows = [(text, text, {})]
    for _ in range(30):
        place = chance.randint(0, len(text))
        changed = text[:place] + chance.choice(PIECES) + text[place + chance.randint(0, 1) :]
        form, locale = chance.choice(["", "solved", "lowest-terms"]), chance.choice(["", "", "de"])
        key = chance.choice([text, changed, chance.choice(TEXTS)])
        rows.append((key, changed, {"form": form, "locale": locale}))
    quick = [outcome(key, response, **options) for key, response, options in rows]
    with the_long_way():
        assert [outcome(key, response, **options) for key, response, options in rows] == quick
