"""Single operations on the sides of a relation, and on the equations of a system."""

import re
from dataclasses import replace

import sympy
from benchmarks.dialogues.listening import Order
from benchmarks.dialogues.notation import (
    added,
    brackets,
    cancelled,
    sides,
    signs,
    terms,
    value,
    worked,
    written,
)
from benchmarks.dialogues.page import Page, is_solved

Done = tuple[str, Page]
"""What to send, and the page as it will be if the tutor accepts that."""

TURNED = str.maketrans("<>", "><")


class Balancing:
    """A method that has the name of an operation in cues.toml does that operation."""

    def __init__(self, page: Page, order: Order) -> None:
        self.page = page if order.part is None else replace(page, focus=order.part)
        self.order, self.results = order, page.results
        self.relation = page.relations[self.page.focus]
        self.sides, self.signs = sides(self.relation), signs(self.relation)
        self.left, self.right = self.sides[0], self.sides[-1]
        self.decimal = "." in page.statement

    def _joined(self, new: list[str], turn: bool = False) -> str:
        between = [sign.translate(TURNED) if turn else sign for sign in self.signs]
        return new[0] + "".join(f" {a} {b}" for a, b in zip(between, new[1:], strict=True))

    def _line(self, *new: str) -> Done:
        return self._cases(self._joined(list(new), self.order.turns))

    def _cases(self, *relations: str) -> Done:
        return " or ".join(relations), self.page.with_line(*relations)

    def _result(self, result: str) -> Done:
        return result, self.page.with_result(result)

    def _side(self, result: str, operation: str = "") -> Done:
        new = (*self.page.new_sides, (self.order.side, result))
        return result, replace(self.page, new_sides=new, operation=operation)

    def _applied(self, operation: str, side: str) -> str:
        return written(value(f"({side}){operation}"), self.decimal)

    def _throughout(self, operation: str) -> Done:
        return self._line(*(self._applied(operation, side) for side in self.sides))

    def operate(self) -> Done:
        operation = f"{self.order.sign}({self.order.terms[0]})"
        if self.order.side is None:
            return self._throughout(operation)
        return self._side(self._applied(operation, self.sides[self.order.side]), operation)

    def write_line(self) -> Done:
        new, operation = dict(self.page.new_sides), self.page.operation
        old = [self._applied(operation, side) if operation else side for side in self.sides]
        return self._line(*(new.get(place, side) for place, side in enumerate(old)))

    def tidy(self) -> Done:
        if self.order.side is None:
            return self.expand()
        return self._side(worked(self.sides[self.order.side], self.decimal))

    def take_equation(self) -> Done:
        return self.relation, self.page

    def take_part(self) -> Done:
        focus = next(n for n, each in enumerate(self.page.relations) if not is_solved(each))
        return self.page.relations[focus], replace(self.page, focus=focus)

    def swap_sides(self) -> Done:
        self.signs.reverse()
        return self._cases(self._joined(self.sides[::-1], turn=True))

    def move_term(self) -> Done:
        return self._throughout(f"-({terms(self.sides[self.order.side])[self.order.source]})")

    def empty_right(self) -> Done:
        if not brackets(self.left):
            return self._throughout(f"-({self.right})")
        moved = (term[1:] if term[0] == "-" else f"-{term}" for term in terms(self.right))
        return self._line(added(self.left, *moved), "0")

    def find_reciprocal(self) -> Done:
        return self._result(written(1 / value(self.left).as_coeff_Mul()[0]))

    def times_last(self) -> Done:
        return self._throughout(f"*({self.results[-1]})")

    def add_last(self) -> Done:
        return self._throughout(f"+({self.results[-1]})")

    def common_number(self) -> Done:
        return self._result(written(value(self.left).primitive()[0]))

    def divide_by_last(self) -> Done:
        return self._throughout(f"/({self.results[-1]})")

    def divide_by_coefficient(self) -> Done:
        number = value(self.left).as_coeff_Mul()[0]
        self.order = replace(self.order, turns=bool(number < 0))
        return self._throughout(f"/({number})")

    def _bracketed(self) -> list[str]:
        every = (term for side in self.sides for term in terms(side))
        return [term for term in every if re.search(r"(?<!sqrt)\(", term)]

    def expand(self) -> Done:
        return self._line(*(worked(side, self.decimal) for side in self.sides))

    def expand_bracket(self) -> Done:
        return self._result(worked(self._bracketed()[self.order.source]))

    def multiply_term(self) -> Done:
        term = next(filter(brackets, self._bracketed()))
        inside = brackets(term)[0]
        return self._result(worked(term.replace(inside, terms(inside)[self.order.source], 1)))

    def distribute(self) -> Done:
        term = self._bracketed()[0]
        if not term.endswith(")^2"):
            return self.multiply_term()
        inside = term[term.index("(") + 1 : -3]
        return self._result(worked(f"({terms(inside)[self.order.source]})({inside})"))

    def simplify_root(self) -> Done:
        return self._result(worked(re.findall(r"sqrt\([\d/]+\)", self.relation)[0]))

    def common_denominator(self) -> Done:
        every = (value(term) for side in self.sides for term in terms(side))
        below = [sympy.denom(sympy.together(term)) for term in every]
        return self._result(written(sympy.expand(sympy.lcm(below))))

    def clear_side(self) -> Done:
        return self._side(cancelled(f"({self.sides[self.order.side]})({self.results[-1]})"))

    scale_side = clear_side

    def cross_side(self) -> Done:
        top = self.sides[self.order.side].rpartition("/")[0]
        bottom = self.sides[1 - self.order.side].rpartition("/")[2]
        return self._side(worked(f"({top})({bottom})"))

    def square_side(self) -> Done:
        return self._side(worked(f"({self.sides[self.order.side]})^2"))

    def square(self) -> Done:
        return self._line(*(worked(f"({side})^2") for side in self.sides))

    def _cubed(self, side: str) -> str:
        return worked(f"({side})^3")

    def raise_side(self) -> Done:
        return self._side(self._cubed(self.sides[self.order.side]))

    def raise_both(self) -> Done:
        return self._line(*map(self._cubed, self.sides))

    def _other(self) -> list[str]:
        return sides(self.page.relations[self.order.source])

    def _size_in(self, row: list[str]) -> int:
        return abs(int(value(f"{row[0]} - ({row[1]})").coeff(self.order.letter)))

    def common_multiple(self) -> Done:
        return self._result(str(sympy.ilcm(*map(self._size_in, (self.sides, self._other())))))

    def multiplier(self) -> Done:
        return self._result(worked(f"{self.results[-1]}/{self._size_in(self.sides)}"))

    def _combined(self, side: int) -> str:
        return worked(f"{self.sides[side]} {self.order.sign} ({self._other()[side]})")

    def combine_side(self) -> Done:
        return self._side(self._combined(self.order.side))

    def combine(self) -> Done:
        return self._line(self._combined(0), self._combined(1))

    def what_it_equals(self) -> Done:
        rows = (sides(row) for row in self.page.relations)
        alone = [row for row in rows if self.order.letter in row]
        return self._result(
            min((s for row in alone for s in row if s != self.order.letter), key=len)
        )

    def put_in(self) -> Done:
        return self._cases(self.relation.replace(self.order.letter, f"({self.results[-1]})"))

    def substitute(self) -> Done:
        self.results = (self.what_it_equals()[0],)
        return self.put_in()
