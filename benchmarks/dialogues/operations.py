"""The rest of a follower's operations: the pieces of factoring, of cases and of checking."""

import re
from functools import cache
from itertools import pairwise

import sympy
from benchmarks.dialogues.balancing import Balancing, Done
from benchmarks.dialogues.listening import Order
from benchmarks.dialogues.notation import (
    added,
    brackets,
    cancelled,
    holds,
    sides,
    signs,
    terms,
    value,
    worked,
    written,
)
from benchmarks.dialogues.page import Page

YES, NO, NONE, EVERY = "yes", "no", "no solution", "all real numbers"


@cache
def carry_out(page: Page, order: Order) -> Done | None:
    """None if the order makes no sense on this page."""
    try:
        return getattr(_Operations(page, order), order.name)()
    except (IndexError, StopIteration, TypeError, ValueError, sympy.PolynomialError):
        return None


class _Operations(Balancing):
    def two_numbers(self) -> Done:
        product, total = map(int, self.order.terms)
        reach = abs(product) + abs(total)
        first = next(n for n in range(-reach, reach + 1) if n * (total - n) == product)
        pair = str(first), str(total - first)
        return ", ".join(pair), self.page.with_result(pair[0]).with_result(pair[1])

    def write_brackets(self, base: str = "x") -> Done:
        return self._line("".join(f"({added(base, n)})" for n in self.results[-2:]), self.right)

    def write_square_brackets(self) -> Done:
        return self.write_brackets("x^2")

    def split_middle(self) -> Done:
        first, *_, last = terms(self.left)
        base = "x^2" if "^4" in first else "x"
        middle = (worked(f"({n}){base}") for n in self.results[-2:])
        return self._line(added(first, *middle, last), self.right)

    def factor_pair(self) -> Done:
        pair = terms(self.left)[2 * self.order.source :][:2]
        common = written(sympy.gcd(*map(value, pair)) * (-1 if pair[0][0] == "-" else 1))
        inside = cancelled(f"({added(*pair)})/({common})")
        return self._result(f"{common}({inside})")

    def write_pairs(self) -> Done:
        return self._line(added(*self.results), self.right)

    def common_factor(self) -> Done:
        return self._result(written(sympy.gcd([value(term) for term in terms(self.left)])))

    def shared_bracket(self) -> Done:
        return self._result(brackets(self.left)[-1])

    def quotient(self) -> Done:
        return self._result(cancelled(f"({self.left})/({self.results[-1]})"))

    def write_outside(self) -> Done:
        return self._line(f"{self.results[-1]}({self.quotient()[0]})", self.right)

    def write_product(self) -> Done:
        return self._line("({})({})".format(*self.results[-2:]), self.right)

    def find_zero(self) -> Done:
        last = abs(int(terms(self.left)[-1]))
        divisors = (n * sign for n in range(1, last + 1) if last % n == 0 for sign in (1, -1))
        return self._result(str(next(n for n in divisors if holds(f"{self.left} = 0", n))))

    def zero_to_factor(self) -> Done:
        return self._result(worked(f"x - ({self.results[-1]})"))

    def _factors(self) -> list[str]:
        outside = re.findall(r"^-?\d*(x)", self.left)
        return [f"{each} = 0" for each in dict.fromkeys(outside + brackets(self.left))]

    def zero_product(self) -> Done:
        return self._cases(*self._factors())

    def factor_zero(self) -> Done:
        factors = self._factors()
        case = factors[self.order.source]
        return (case, self.page.with_line(*factors)) if case == factors[-1] else self._result(case)

    def square_root(self) -> Done:
        return self._result(worked(f"sqrt({self.right})"))

    def write_roots(self) -> Done:
        base, root = self.left.removesuffix("^2").strip("()"), self.results[-1]
        return self._cases(*dict.fromkeys((f"{base} = {root}", f"{base} = {worked(f'-{root}')}")))

    def _number(self, name: str) -> str:
        return written(value(self.left).coeff("x", "cba".index(name)))

    def half_coefficient(self) -> Done:
        return self._result(worked(f"{self._number('b')}/2"))

    def square_last(self) -> Done:
        return self._result(worked(f"({self.results[-1]})^2"))

    def write_square(self) -> Done:
        return self._line(f"({added('x', self.results[-1])})^2", self.right)

    def coefficient(self) -> Done:
        return self._result(self._number(self.order.letter))

    def b_squared(self) -> Done:
        return self._result(worked(f"({self._number('b')})^2"))

    def four_a_c(self) -> Done:
        return self._result(worked(f"4({self._number('a')})({self._number('c')})"))

    def discriminant(self) -> Done:
        return self._result(worked("({}) - ({})".format(*self.results[-2:])))

    def write_formula(self) -> Done:
        first, below = worked(f"-({self._number('b')})"), worked(f"2({self._number('a')})")
        return self._cases(*(f"x = ({first} {s} sqrt({self.results[-1]}))/{below}" for s in "+-"))

    def case_same(self) -> Done:
        return self._joined([self.left.strip("|"), self.right.strip("|")]), self.page

    def case_opposite(self) -> Done:
        opposite = worked(f"-({self.right.strip('|')})")
        case = self._joined([self.left.strip("|"), opposite], self.order.turns)
        return case, self.page.with_line(self.case_same()[0], case)

    def opposite(self) -> Done:
        return self._result(worked(f"-({self.right})"))

    def write_between(self) -> Done:
        chain = (self.results[-1], self.left.strip("|"), self.right)
        return self._cases(f" {self.signs[0]} ".join(chain))

    def _points(self) -> list[sympy.Expr]:
        return sorted(sympy.roots(value(self.left) - value(self.right)))

    def critical_points(self) -> Done:
        return ", ".join(map(written, self._points())), self.page

    def _verdict(self, relation: str, x: sympy.Expr) -> Done:
        return self._result(YES if holds(relation, x) else NO)

    def test_range(self) -> Done:
        points = self._points()
        low, high = list(pairwise([points[0] - 2, *points, points[-1] + 2]))[self.order.source]
        return self._verdict(self.relation, (low + high) / 2)

    def write_ranges(self) -> Done:
        sign = " <= " if "=" in self.signs[0] else " < "
        ends = zip(pairwise(["", *map(written, self._points()), ""]), self.results, strict=True)
        passed = (filter(None, (low, "x", high)) for (low, high), result in ends if result == YES)
        return self._cases(*map(sign.join, passed))

    def intersect(self) -> Done:
        bounds = (sympy.Rel(*map(value, sides(r)), *signs(r)) for r in self.page.relations)
        both = sympy.Intersection(*(bound.as_set() for bound in bounds))
        if both.is_empty:
            return NONE, self.page
        low = f"{both.inf} <{'=' * (both.inf in both)} " if both.inf.is_finite else ""
        high = f" <{'=' * (both.sup in both)} {both.sup}" if both.sup.is_finite else ""
        return f"{low}x{high}", self.page

    def true_or_false(self) -> Done:
        return self._verdict(self.relation, 0)

    def conclude(self) -> Done:
        return EVERY if holds(self.relation, 0) else NONE, self.page

    def _candidates(self) -> list[sympy.Expr]:
        found = (value(side) for relation in self.page.relations for side in sides(relation))
        return sorted({each for each in found if each.is_number})

    def try_candidate(self) -> Done:
        return self._verdict(self.page.statement, self._candidates()[self.order.source])

    def keep_candidates(self) -> Done:
        tried = zip(self._candidates(), self.results, strict=True)
        kept = [f"x = {written(x)}" for x, result in tried if result == YES]
        return " or ".join(kept) or NONE, self.page
