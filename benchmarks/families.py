"""The verifier against SymPy, on distinct items of the bundled schemas, by family.

Each side sees each item once, after warming up on others, and must agree with the item's key. The
verifier goes from an item's message to its judgement's, with fingerprint and certificate. SymPy
is handed its equations and key ready built, and only solves and compares. Items with cube roots
are left out, since SymPy's cube root of a negative number is not real.
"""

import argparse
import random
import time
from collections import defaultdict
from itertools import pairwise
from typing import Any

import sympy

from wellposed.v1.item_pb2 import VERDICT_WELL_POSED, Family, Item
from wellposed_generator import bundled, expansion, schema
from wellposed_verifier.builds import kernel_build
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.parser import parse_answer, parse_statement
from wellposed_verifier.servicers import verify

WARM_UP = 10
ROUND = 50


def samples(count: int) -> dict[str, list[Item]]:
    found: dict[str, dict[str, Item]] = defaultdict(dict)
    for name in bundled.names():
        loaded = schema.load(bundled.source(name))
        family = Family.Name(loaded.family).removeprefix("FAMILY_").lower()
        for item in expansion.build(loaded, expansion.plan(loaded, count).indices):
            if "root" not in item.statement:
                found[family][item.statement] = item
    chance = random.Random(1)
    return {
        family: chance.sample(list(items.values()), min(count, len(items)))
        for family, items in sorted(found.items())
    }


def built(node: tree.Node | tree.Infinity) -> Any:
    match node:
        case int():
            return sympy.Integer(node)
        case str():
            return sympy.Symbol(node, real=True)
        case tree.Decimal(whole, places):
            return sympy.Rational(int(whole + places), 10 ** len(places))
        case tree.Infinity(negative):
            return -sympy.oo if negative else sympy.oo
        case tree.Sum(terms):
            return sympy.Add(*map(built, terms))
        case tree.Product(factors):
            return sympy.Mul(*map(built, factors))
        case tree.Negative(operand):
            return -built(operand)
        case tree.Quotient(dividend, divisor):
            return built(dividend) / built(divisor)
        case tree.Power(base, exponent):
            return built(base) ** exponent
        case tree.Root(inner, index):
            return sympy.root(built(inner), index)
        case tree.Absolute(inner):
            return sympy.Abs(built(inner))
        case tree.Brackets(inner):
            return built(inner)


class Problem:
    """An item as SymPy's objects."""

    def __init__(self, item: Item) -> None:
        statement = parse_statement(item.statement)
        self.letters = [built(letter) for letter in item.unknowns]
        self.links = [
            (built(left) - built(right), sign)
            for relation in statement.relations
            for sign, (left, right) in zip(relation.signs, pairwise(relation.sides), strict=True)
        ]
        self.join = sympy.Union if statement.joiner == "or" else sympy.Intersection
        self.key = sympy.Union(*(self._answer(parse_answer(text)) for text in item.answers))

    def _answer(self, answer: tree.Node | tree.Listing) -> Any:
        if not isinstance(answer, tree.Listing):
            return sympy.FiniteSet(built(answer))
        entries = tuple(map(built, answer.entries))
        if len(self.letters) > 1:
            return sympy.FiniteSet(entries)
        return sympy.Interval(*entries, answer.opening == "(", answer.closing == ")")

    def agrees(self) -> bool:
        letters, (left, sign) = self.letters, self.links[0]
        if len(letters) > 1:
            point = sympy.solve([left for left, _ in self.links], letters)
            return {tuple(point[letter] for letter in letters)} == set(self.key)
        # `solve` is the quicker of the two, but cannot give an interval.
        if sign == "=" and (self.key.is_FiniteSet or self.key.is_empty):
            return set(sympy.solve(left, letters[0])) == set(self.key)
        relations = (sympy.Rel(left, 0, "==" if s == "=" else s) for left, s in self.links)
        found = self.join(*(sympy.solveset(each, letters[0], sympy.Reals) for each in relations))
        return bool(found == self.key)


def seconds(items: list[Item]) -> tuple[float, float]:
    """Of CPU time: the verifier's, and SymPy's."""
    problems = [Problem(item) for item in items]
    start = time.process_time()
    judgements = verify(items).judgements
    middle = time.process_time()
    agreed = [problem.agrees() for problem in problems]
    end = time.process_time()
    for item, judgement, agrees in zip(items, judgements, agreed, strict=True):
        assert judgement.verdict == VERDICT_WELL_POSED and agrees, (item, judgement, agrees)
    return middle - start, end - middle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=300, help="of each family")
    count = parser.parse_args().items
    print(f"kernel: {kernel_build()}")
    print("family      items  verifier µs  SymPy µs  ratio")
    for family, items in samples(WARM_UP + count).items():
        seconds(items[:WARM_UP])
        items = items[WARM_UP:]
        # In rounds, so that a change in the machine's speed falls on both sides.
        rounds = [seconds(items[first : first + ROUND]) for first in range(0, len(items), ROUND)]
        ours, peer = (sum(side) / len(items) * 1e6 for side in zip(*rounds, strict=True))
        print(f"{family:10}  {len(items):5}  {ours:11,.0f}  {peer:8,.0f}  {peer / ours:5.0f}")


if __name__ == "__main__":
    main()
