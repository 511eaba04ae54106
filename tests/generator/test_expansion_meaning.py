"""What a template prints is in the verifier's grammar, and means to it what the template meant."""

from fractions import Fraction
from typing import NamedTuple

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wellposed.names import VERDICT_NAMES
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_verifier.servicers import verify


def judged(body: str):
    schema = load(f'schema "s" ask "{{poly}}" {body}')
    items = build(schema, plan(schema, 0).indices)
    batches = (verify(items[first : first + 1000]) for first in range(0, len(items), 1000))
    judgements = [judgement for batch in batches for judgement in batch.judgements]
    return list(zip(items, judgements, strict=True))


class Part(NamedTuple):
    """A piece of a template, and the value that its author means where x is X."""

    text: str
    value: Fraction


X = Fraction(-3, 2)
VALUES = st.sampled_from(["0", "1", "-1", "2", "-3", "12", "1/2", "-5/4", "-2/3"]).map(Fraction)
HOLES = VALUES.map(lambda value: Part(f"{{{value}}}", value))
LEAVES = st.one_of(
    HOLES,
    st.just(Part("x", X)),
    st.sampled_from(["2", "0.5", "07", "1.0"]).map(lambda text: Part(f"({text})", Fraction(text))),
    VALUES.filter(lambda value: value.denominator != 3).map(
        lambda value: Part(f"{{{value} as decimal}}", value)
    ),
    HOLES.map(lambda hole: Part(f"({hole.text}x)", hole.value * X)),
)
# Each is in brackets of some kind, so that it can stand anywhere. Tidying drops those not needed.
SHAPES = {
    "(A + B)": lambda a, b: a + b,
    "(A - B)": lambda a, b: a - b,
    "(A + -B)": lambda a, b: a - b,
    "(A*B)": lambda a, b: a * b,
    "(A B)": lambda a, b: a * b,
    "(A/B)": lambda a, b: a / b,
    "(A/B*A)": lambda a, b: a / b * a,
    "(-A)": lambda a, _: -a,
    "(A^2 B)": lambda a, b: a**2 * b,
    "(A^{0} B)": lambda _, b: b,
    "(B A^{1})": lambda a, b: a * b,
    "(B A^{-2})": lambda a, b: b / a**2,
    "(|A|B)": lambda a, b: abs(a) * b,
    "(A|B|)": lambda a, b: a * abs(b),
    "abs(A abs(B) - 1)": lambda a, b: abs(a * abs(b) - 1),
    "(||A| - B|)": lambda a, b: abs(abs(a) - b),
    "(A sqrt(B^2))": lambda a, b: a * abs(b),
    "(root({2}, A^2) B)": lambda a, b: abs(a) * b,
    "root(3, A^3)": lambda a, _: a,
}


def combined(shape: str, first: Part, second: Part) -> Part | None:
    try:
        value = SHAPES[shape](first.value, second.value)
    except ZeroDivisionError:
        return None
    return Part(shape.replace("A", first.text).replace("B", second.text), value)


PARTS = st.recursive(
    LEAVES,
    lambda inner: st.builds(combined, st.sampled_from(list(SHAPES)), inner, inner).filter(bool),
    max_leaves=6,
)


@settings(max_examples=400, deadline=None)
@given(PARTS)
def test_the_verifier_finds_the_value_that_was_meant(part: Part) -> None:
    # This holds at X just if the printed part has its value there, and holds nowhere else.
    statement = f"{{{part.value}}} <= {part.text} <= {{{part.value}}} and {{{X}}} <= x <= {{{X}}}"
    ((item, found),) = judged(
        f'family inequality allow identity statement "{statement}" solution "{{{X}}}"'
    )
    verdict = VERDICT_NAMES[found.verdict]
    assume(verdict != "undecidable")
    assert verdict == "well-posed", (item.statement, found.detail)


ANY = "in {0, 1, -1, 3, -2, 1/2, -5/4}"
NOT_ZERO = "in {1, -1, 3, -2, 1/2, -5/4}"


@pytest.mark.parametrize(
    "body",
    [
        """family linear statement "{a}{k}x/{k} - {b}^2 = {a * r - b^2}" solution "{r}" """,
        """family linear statement "{a as decimal}(x - {b as decimal}) = {a * (r - b) as decimal}"
           solution "{r as decimal}" """,
        """family linear statement "{b} - x/{a} = {k * b - k * r / a}/{k}" solution "{r}" """,
        """family inequality statement "{a}x + {b} <= {a * r + b}"
           solution "(-inf, {r}]" when a > 0, "[{r}, +inf)" when a < 0""",
        """family inequality statement "{b + abs(k)} > {a}(x - {r}) + {b} >= {b}"
           solution "[{r}, {r + abs(k) / a})" when a > 0, "({r + abs(k) / a}, {r}]" when a < 0""",
        """family inequality statement "x + {b} < {r + b} or {abs(a)}x >= {abs(a) * (r + k^2)}"
           solution "(-inf, {r})", "[{r} + {k}^2, inf)" """,
        """family absolute statement "{k}|{a}x - {a * r}| + {b} = {k + b}"
           solution "{r} - 1/{a}", "{r} + 1/{a}" """,
        """family radical statement "{k}sqrt({a}x + {b^2 - a * r}) = {k * abs(b)}"
           solution "{r}" """,
        """family radical statement "root(3, {a}x + {b^3 - a * r})/{k} = {b / k}"
           solution "{r}" """,
        """family rational statement "{a}(x - {r - k})^{-1} + {b} = {a / k + b}" solution "{r}" """,
        """family quadratic allow irrational-roots statement "({a}x - {b})^2 = {3 * k^2}"
           solution "({b} + {k}sqrt(3))/{a}", "{b / a} - sqrt({3 * k^2})/{abs(a) * k / abs(k)}"
           require { a > 0 }""",
        """family system statement "{a}x + {b}y = {a * r + b}; {0}x - {k}y = {-k}"
           solution "({r}, 1)" """,
        """family system statement "{a}x = {a * r} and y = {b}x + {k} and z + {b}y = {b}"
           solution "({r}, {b * r + k}, {b} - {b}({b}{r} + {k}))" """,
    ],
    ids=lambda body: body.split('"')[1],
)
def test_every_sign_and_fraction_is_certified_in_every_place(body: str) -> None:
    results = judged(f"param {{ a: {NOT_ZERO} k: {NOT_ZERO} b: {ANY} r: in {{0, -1/2}} }} {body}")
    assert len(results) > 200
    for item, found in results:
        assert VERDICT_NAMES[found.verdict] == "well-posed", (item, found.detail)
