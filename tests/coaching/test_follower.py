"""A learner who can only do what a task states reaches the answer of every bundled schema.

The follower sees the position's lines and tasks, and does its own algebra with SymPy.
"""

import random
import re
from itertools import pairwise

import pytest
import sympy
from sympy.parsing.sympy_parser import (
    convert_xor,
    implicit_multiplication,
    rationalize,
    standard_transformations,
)

from wellposed.solutions import steps
from wellposed.v1.coaching_pb2 import CoachRequest, CoachResponse, OpenProblemRequest
from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_tutor.hints import wording
from wellposed_verifier.algebra.coaching.call import coached, opened
from wellposed_verifier.algebra.explaining.spelling import read, spell
from wellposed_verifier.algebra.explaining.terms import summands

READING = (*standard_transformations, implicit_multiplication, convert_xor, rationalize)
SIGN = re.compile(r" ([<>]=?|=) ")
TURNED = str.maketrans("<>", "><")
OPERATIONS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}


def value(text):
    text = re.sub(r"\|([^|]+)\|", r" Abs(\1)", text).replace("root(3,", " cube(")
    names = {"cube": sympy.Function("cube")}
    return sympy.parse_expr(re.sub(r"([a-z])\b(?<![a-z]{2})\(", r"\1*(", text), names, READING)


def written(expression):
    text = str(sympy.expand(expression)).replace("**", "^").replace("cube(", "root(3, ")
    return text.replace("Abs", "abs")


def worked(text):
    return written(value(text))


def terms(text):
    return [spell(node) for node in summands(read(text))]


def brackets(text):
    return re.findall(
        r"(?<!sqrt)\(((?:[^()]|sqrt\([^()]*\))* [-+] (?:[^()]|sqrt\([^()]*\))*)\)", text
    )


def holds(relation, x):
    parts = SIGN.split(relation)
    a, b = (value(side).subs("x", x) for side in parts[::2])
    defined = a.is_real and b.is_real
    return defined and bool(sympy.Rel(a, b, "==" if parts[1] == "=" else parts[1]))


class Follower:
    """Each method does one task. `notes` holds the results of the pieces so far."""

    def __init__(self, position, task, notes):
        self.task, self.notes, self.statement = task, notes, position.lines[0]
        self.relations = re.split("; | and | or ", position.lines[-1])
        self.relation = self.relations[max(task.part - 1, 0)]
        parts = SIGN.split(self.relation)
        self.sides, self.signs = parts[::2], parts[1::2]
        self.left, self.right = self.sides[0], self.sides[-1]
        self.place, self.x = task.source - 1, sympy.Symbol("x")

    def answer(self):
        verb, _, rest = self.task.kind.partition("-")
        if rest in ("left", "right", "part") and hasattr(self, f"on_{verb}"):
            side = self.place if rest == "part" else ("left", "right").index(rest)
            self.notes["sides"] = {**self.notes.get("sides", {}), side: self.on(verb, side)}
            return self.notes["sides"][side]
        if rest in ("", "throughout", "and-turn") and hasattr(self, f"on_{verb}"):
            return self.line([self.on(verb, n) for n in range(len(self.sides))], rest == "and-turn")
        return getattr(self, self.task.kind.replace("-", "_"))()

    def on(self, verb, side):
        return getattr(self, f"on_{verb}")(self.sides[side], side)

    def line(self, sides, turn=False):
        signs = [sign.translate(TURNED) if turn else sign for sign in self.signs]
        return sides[0] + "".join(f" {a} {b}" for a, b in zip(signs, sides[1:], strict=True))

    def noted(self, result):
        self.notes.setdefault("results", []).append(result)
        return result

    @property
    def results(self):
        return self.notes["results"]

    def operate(self, side, _):
        sign = OPERATIONS[self.task.kind.partition("-")[0]]
        result = value(f"({side}) {sign} ({self.task.operands[0]})")
        # A squared bracket is left as it is, since nobody asked for it to be multiplied out.
        return str(result).replace("**", "^") if ")^2" in side else written(result)

    on_add = on_subtract = on_multiply = on_divide = operate

    def on_tidy(self, side, _):
        return worked(side)

    on_collect = on_simplify = on_expand = on_tidy

    def on_clear(self, side, _):
        return written(sympy.cancel(value(f"({side})*({self.results[0]})")))

    def on_scale(self, side, _):
        return worked(f"({side})*({self.results[-1]})")

    def on_cross(self, side, place):
        top, bottom = side.rpartition("/")[0], self.sides[1 - place].rpartition("/")[2]
        return worked(f"({top})*({bottom})")

    def on_square(self, side, _):
        return worked(f"({side})^2")

    def on_raise(self, side, _):
        return side[8:-1] if side.startswith("root(3, ") else worked(f"({side})^3")

    def write_line(self, turn=False):
        return self.line([self.notes["sides"].get(n, s) for n, s in enumerate(self.sides)], turn)

    write_equal = write_in_place = write_line

    def write_turned(self):
        return self.write_line(turn=True)

    def take_part(self):
        return self.relation

    take_equation = take_part

    def swap_sides(self):
        signs = [sign.translate(TURNED) for sign in reversed(self.signs)]
        return self.right + "".join(
            f" {a} {b}" for a, b in zip(signs, self.sides[-2::-1], strict=True)
        )

    def empty_right(self):
        if brackets(self.left):
            return self.line([f"{self.left} - {self.right}".replace("- -", "+ "), "0"])
        return self.line([worked(f"{self.left} - ({self.right})"), "0"])

    def move_from_left(self):
        return self.line([worked(f"{s} - ({terms(self.left)[self.place]})") for s in self.sides])

    def move_from_right(self):
        return self.line([worked(f"{s} - ({terms(self.right)[self.place]})") for s in self.sides])

    def find_reciprocal(self):
        return self.noted(written(1 / value(self.left).as_coeff_Mul()[0]))

    def times_reciprocal(self):
        return self.line([worked(f"({side})*({self.results[0]})") for side in self.sides])

    def common_number(self):
        return self.noted(written(value(self.left).primitive()[0]))

    def divide_by_it(self):
        return self.line([worked(f"({side})/({self.results[0]})") for side in self.sides])

    def bracketed(self):
        return [term for side in self.sides for term in terms(side) if brackets(term)]

    def expand_bracket(self):
        return worked(self.bracketed()[self.place])

    def multiply_term(self):
        term = self.bracketed()[0]
        inside = brackets(term)[0]
        return worked(term.replace(f"({inside})", f"({terms(inside)[self.place]})", 1))

    distribute = multiply_term

    def distribute_square(self):
        inside = brackets(self.bracketed()[0])[0]
        return worked(f"({terms(inside)[self.place]})*({inside})")

    def write_expanded(self):
        return self.line([worked(side) for side in self.sides])

    def simplify_root(self):
        return worked(re.search(r"sqrt\([\d/]+\)", self.relation)[0])

    def common_denominator(self):
        below = [sympy.denom(sympy.together(value(t))) for side in self.sides for t in terms(side)]
        return self.noted(written(sympy.lcm(below)))

    def two_numbers(self):
        product, total = map(int, self.task.operands)
        first = next(n for n in range(-2000, 2000) if n * (total - n) == product)
        return f"{self.noted(first)} and {self.noted(total - first)}"

    def write_brackets(self, base="x"):
        return self.line(["".join(f"({worked(f'{base} + ({n})')})" for n in self.results), "0"])

    def write_square_brackets(self):
        return self.write_brackets("x^2")

    def split_middle(self):
        first, *_, last = terms(self.left)
        base = "x^2" if "^4" in first else "x"
        parts = [first, *(worked(f"({n})*{base}") for n in self.results), last]
        return self.line([" + ".join(parts).replace("+ -", "- "), "0"])

    def factor_pair(self):
        pair = terms(self.left)[2 * self.place : 2 * self.place + 2]
        common = sympy.gcd(*map(value, pair)) * (-1 if pair[0][0] == "-" else 1)
        inside = written(sum(map(value, pair)) / common)
        return self.noted(f"{written(common)}({inside})")

    def write_pairs(self):
        return self.line([" + ".join(self.results).replace("+ -", "- "), "0"])

    def shared_bracket(self):
        return self.noted(brackets(self.left)[-1])

    def common_factor(self):
        return self.noted(written(sympy.gcd([value(term) for term in terms(self.left)])))

    def what_is_left(self):
        return self.noted(written(sympy.cancel(value(self.left) / value(self.results[-1]))))

    divide_polynomial = what_is_left

    def write_product(self):
        return self.line(["({})({})".format(*self.results[-2:]), "0"])

    def write_outside(self):
        return self.line([f"{self.results[0]}({self.what_is_left()})", "0"])

    def find_zero(self):
        zero = next(n for n in sorted(range(-50, 50), key=abs) if holds(f"{self.left} = 0", n))
        return self.noted(str(zero))

    def zero_to_factor(self):
        return self.noted(worked(f"x - ({self.results[0]})"))

    def factors(self):
        return ["x"] * bool(re.match(r"-?\d*\*?x", self.left)) + list(
            dict.fromkeys(brackets(self.left))
        )

    def factor_zero(self):
        return f"{self.factors()[self.place]} = 0"

    def zero_product(self):
        return " or ".join(f"{factor} = 0" for factor in self.factors())

    def square_root(self):
        return self.noted(worked(f"sqrt({self.right})"))

    def write_roots(self):
        return f"{self.left.removesuffix('^2').strip('()')} = ±{self.results[0]}"

    def coefficient(self, degree):
        return value(self.left).coeff(self.x, degree)

    def half_coefficient(self):
        return self.noted(written(self.coefficient(1) / 2))

    def square_half(self):
        return self.noted(worked(f"({self.results[0]})^2"))

    def add_square(self):
        return self.line([worked(f"{side} + {self.results[1]}") for side in self.sides])

    def write_square(self):
        return self.line([f"({worked(f'x + ({self.results[0]})')})^2", self.right])

    def coefficient_a(self):
        return f"a = {self.coefficient(2)}"

    def coefficient_b(self):
        return f"b is {self.coefficient(1)}"

    def coefficient_c(self):
        return written(self.coefficient(0))

    def b_squared(self):
        return self.noted(written(self.coefficient(1) ** 2))

    def four_a_c(self):
        return "4ac = " + self.noted(written(4 * self.coefficient(2) * self.coefficient(0)))

    def discriminant(self):
        return self.noted(worked("({}) - ({})".format(*self.results)))

    def write_formula(self):
        return (
            f"x = (-({self.coefficient(1)}) ± sqrt({self.results[-1]}))/(2*{self.coefficient(2)})"
        )

    def case_same(self):
        return self.line([self.left.strip("|"), self.right.strip("|")])

    def case_opposite(self, turn=False):
        return self.line([self.left.strip("|"), f"-({self.right.strip('|')})"], turn)

    def case_turned(self):
        return self.case_opposite(turn=True)

    def opposite(self):
        return self.noted(worked(f"-({self.right})"))

    def write_between(self):
        return f" {self.signs[0]} ".join([self.results[0], self.left.strip("|"), self.right])

    def points(self):
        return sorted(sympy.solve(value(self.left) - value(self.right)))

    def critical_points(self):
        return ", ".join(map(written, self.points()))

    def test_range(self):
        points = self.points()
        low, high = list(pairwise([points[0] - 2, *points, points[-1] + 2]))[self.place]
        return "yes" if self.noted(holds(self.relation, (low + high) / 2)) else "no"

    def write_ranges(self):
        sign = "<=" if "=" in self.signs[0] else "<"
        ends = pairwise([None, *map(written, self.points()), None])
        passed = (pair for pair, result in zip(ends, self.results, strict=True) if result)
        return " or ".join(f" {sign} ".join(filter(None, (a, "x", b))) for a, b in passed)

    def intersect(self):
        bounds = (
            sympy.Rel(*map(value, r.split(" ", 2)[::2]), r.split()[1]) for r in self.relations
        )
        both = sympy.And(*bounds).as_set()
        if both.is_empty:
            return "they don't overlap"
        low = f"{both.inf} <{'=' * (both.inf in both)} " if both.inf.is_finite else ""
        return (
            low + "x" + (f" <{'=' * (both.sup in both)} {both.sup}" if both.sup.is_finite else "")
        )

    def true_or_false(self):
        return str(holds(self.relation, 0))

    def conclude(self):
        return "every number works" if holds(self.relation, 0) else "there is no solution"

    compare_signs = conclude

    def read_discriminant(self):
        return "no real roots"

    def candidates(self):
        return sorted({value(relation.partition(" = ")[2]) for relation in self.relations})

    def try_candidate(self):
        return "yes" if self.noted(holds(self.statement, self.candidates()[self.place])) else "no"

    try_value = try_candidate

    def keep_candidates(self):
        pairs = zip(self.candidates(), self.results, strict=True)
        return " or ".join(f"x = {written(x)}" for x, kept in pairs if kept) or "nothing is left"

    def other_row(self):
        return self.relations[self.place].split(" = ")

    def number_before(self, sides):
        return abs((value(sides[0]) - value(sides[1])).coeff(self.task.operands[0]))

    def common_multiple(self):
        return self.noted(str(sympy.lcm(*map(self.number_before, (self.sides, self.other_row())))))

    def multiplier(self):
        return self.noted(str(int(self.results[0]) / self.number_before(self.sides)))

    def combined(self, side):
        sign = OPERATIONS[self.task.kind.partition("-")[0]]
        result = worked(f"{self.sides[side]} {sign} ({self.other_row()[side]})")
        self.notes.setdefault("sides", {})[side] = result
        return result

    def add_left_sides(self):
        return self.combined(0)

    def add_right_sides(self):
        return self.combined(1)

    def add_equations(self):
        return self.line([self.combined(0), self.combined(1)])

    subtract_left_sides, subtract_right_sides = add_left_sides, add_right_sides
    subtract_equations = add_equations

    def what_it_equals(self):
        return self.noted(self.other_row()[1])

    def put_in(self):
        return self.relation.replace(self.task.operands[0], f"({self.results[0]})")

    def substitute(self):
        self.what_it_equals()
        return self.put_in()


def follow(statement, method, always_pieces):
    position = opened(OpenProblemRequest(statement=statement, method=method)).position
    notes, said, sentences = {}, [statement], wording.load("en", "tasks")
    while len(said) < 150:
        asked = always_pieces or position.compound
        task = position.pieces[position.pieces_done] if asked else position.move
        assert f"task.{task.kind}.ask" in sentences
        assert f"task.{position.move.kind}.question" in sentences
        text = Follower(position, task, notes).answer()
        said.append(f"{task.kind}: {text}")
        coach = coached(CoachRequest(position=position, text=text, piece_asked=asked))
        if coach.finding == CoachResponse.FINDING_SOLVED:
            return
        assert coach.HasField("position"), (CoachResponse.Finding.Name(coach.finding), said)
        position = coach.position
        notes = notes if position.pieces_done else {}
    pytest.fail(f"it does not end: {said[:30]}")


def sample(name, count):
    schema = load(bundled.source(name))
    indices = list(plan(schema, 200).indices)
    return build(schema, sorted(random.Random(name).sample(indices, min(count, len(indices)))))


@pytest.mark.parametrize("name", bundled.names())
def test_doing_what_each_task_states_reaches_the_answer(name):
    for number, item in enumerate(sample(name, 4)):
        follow(item.statement, steps.question(item).method, always_pieces=bool(number % 2))
