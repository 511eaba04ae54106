"""What `quadratic` and `rational` mean without a `statement`, said in the schema language.

The conditions use the coefficients alone, so they hold whatever the answer variables are called
and however many there are. None of them divides, as that could take a combination out of the
domain. Names that start with an underscore cannot clash with an author's.
"""

from collections.abc import Container
from typing import NamedTuple

from wellposed_generator.schema.clauses import Clauses, read_clauses
from wellposed_generator.schema.errors import Position
from wellposed_generator.schema.tokens import Budget, Cursor, tokenize


class BuiltIn(NamedTuple):
    form: str
    params: tuple[str, ...]
    source: str


# To factor, a learner looks for two numbers with the product ac, once a common factor is divided
# out. So the size of the search is _size/_unit. Every multiple of 6 from 24, and of 8 from 40, has
# at least four pairs of factors. Where b or c is 0 there is no search.
_QUADRATIC = """
statement "{a}x^2 + {b}x + {c} = 0"
param {
  _ac: a * c
  _size: abs(_ac)
  _unit: gcd(a, b, c)^2
}
tags {
  "zero-root": cap 1 when c == 0
  "no-linear-term": cap 1 when b == 0
  "both-negative": soft cap 3 when _ac > 0 and a * b > 0 and b * b >= 4 * _ac
  "unit-root": soft cap 3 when abs(a + c) == abs(b)
}
difficulty {
  "roots of opposite sign" zh "两根异号": +1 when _ac < 0 and b != 0
  "fairly large numbers to factor" zh "要分解的数较大":
    +1 when (_size <= 35 * _unit or b == 0) and _size > 20 * _unit
  "large numbers to factor" zh "要分解的数很大": +2 when _size > 35 * _unit and b != 0
  "many factor pairs to try" zh "要尝试的因数对较多":
    +1 when b != 0 and (gcd(_size, 6 * _unit) == 6 * _unit and _size >= 24 * _unit
                        or gcd(_size, 8 * _unit) == 8 * _unit and _size >= 40 * _unit)
  "the leading coefficient is not 1" zh "二次项系数不是 1": +1 when a != 1
  "a root is a fraction" zh "有分数根": +1 when _unit != a * a and is_square(b * b - 4 * _ac)
  "the roots are irrational" zh "根是无理数":
    +2 when b * b > 4 * _ac and not is_square(b * b - 4 * _ac)
}
"""
# The verifier rejects irrational roots unless they are allowed, so most schemas need not look.
_IRRATIONAL = "the roots are irrational"

# The root is _top/_bottom.
_RATIONAL = """
statement "(x + {p})/(x - {k}) = {q}"
param {
  _top: p + q * k
  _bottom: q - 1
}
tags {
  "zero-root": cap 1 when _top == 0 and _bottom != 0
  "unit-root": soft cap 3 when abs(_top) == abs(_bottom) and _bottom != 0
}
difficulty {
  "a minus sign to multiply out" zh "去括号时要处理负号": +1 when k > 0 or q < 0
  "the last step is a division" zh "最后要把系数化为 1": +1 when abs(_bottom) > 1
  "the solution is negative" zh "解是负数": +1 when _top * _bottom < 0
  "the numbers are large" zh "数字较大": +1 when abs(p) > 12 or abs(q * k) > 12
  "a coefficient is a fraction" zh "系数含分数":
    +1 when not (is_integer(p) and is_integer(k) and is_integer(q))
  "the solution is a fraction" zh "解是分数":
    +1 when _bottom != 0 and gcd(_top, _bottom) != abs(_bottom)
}
"""

BUILT_IN = {
    "quadratic": BuiltIn("ax^2 + bx + c = 0", ("a", "b", "c"), _QUADRATIC),
    "rational": BuiltIn("(x + p)/(x - k) = q", ("p", "k", "q"), _RATIONAL),
}


def built_in_clauses(family: str, allow: Container[str], at: Position) -> Clauses:
    """The clauses that a family brings. Any fault in them is reported at `at`."""
    tokens = (token._replace(at=at) for token in tokenize(BUILT_IN[family].source, at))
    clauses = read_clauses(Cursor(tokens, Budget()))
    if clauses.reasons and "irrational-roots" not in allow:
        clauses.reasons = [reason for reason in clauses.reasons if reason.text != _IRRATIONAL]
    return clauses
