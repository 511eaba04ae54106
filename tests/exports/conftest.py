"""Papers with every family and every kind of answer, and one whose author means harm."""

import functools
from typing import NamedTuple

import pytest

from wellposed.client import Client
from wellposed.names import FAMILIES, VERDICTS
from wellposed.v1.algebra_pb2 import AuditRequest, AuditRow, Problem
from wellposed.v1.item_pb2 import Item
from wellposed.v1.paper_pb2 import Paper


class Case(NamedTuple):
    family: str
    statement: str
    answers: list[str]
    said: str
    """The answer as an English key must give it."""
    allow: str = ""


CASES = [
    Case("linear", "-3x + 5 = 26", ["-7"], "x = -7"),
    Case("linear", "(2/3)x - 1 = 2(x + 1/4)", ["-9/8"], "x = -9/8"),
    Case("linear", "0.4x + 1.5 = 2", ["5/4"], "x = 1.25"),
    Case("linear", "2(x + 1) = 2x + 2", ["(-inf, inf)"], "All real numbers", "identity"),
    Case("linear", "3x + 1 = 3x - 4", [], "No real solution", "no-solution"),
    Case("quadratic", "6x^2 - x - 2 = 0", ["-1/2", "2/3"], "x = -1/2 or x = 2/3"),
    Case(
        "quadratic",
        "x^2 - 2x - 1 = 0",
        ["1-sqrt(2)", "1+sqrt(2)"],
        "x = 1-sqrt(2) or x = 1+sqrt(2)",
        "irrational-roots",
    ),
    Case("polynomial", "x^3 = 2", ["root(3, 2)"], "x = root(3, 2)"),
    Case("rational", "(x + 3)/(x - 1) = 2", ["5"], "x = 5"),
    Case("radical", "sqrt(2x + 3) = x", ["3"], "x = 3", "extraneous-root"),
    Case("absolute", "|2x - 1| = 5", ["-2", "3"], "x = -2 or x = 3"),
    Case("inequality", "-3 < 2x + 1 <= 9", ["(-2, 4]"], "-2 < x <= 4"),
    Case("inequality", "x^2 - 4 >= 0", ["(-inf, -2]", "[2, inf)"], "x <= -2 or x >= 2"),
    Case("inequality", "2x > 1 and x - 1 < 3", ["(1/2, 4)"], "1/2 < x < 4"),
    Case("system", "x + y = 10; x - y = 2", ["(6, 4)"], "x = 6, y = 4"),
    Case(
        "system",
        "x + y + z = 6; 2x - y = 0; -y + z = 1",
        ["(1, 2, 3)"],
        "x = 1, y = 2, z = 3",
    ),
]
HOSTILE = (
    r"""=1+1 <b>&amp;</b> ]]> \input{a} %b $$c$$ \(d\) #read("e") *f* _____ [tex] {g} @h ~^| """
    r"""// `i` -- j"""
)


def item(case, prompt):
    return Item(
        prompt=prompt,
        statement=case.statement,
        unknowns=[letter for letter in "xyz" if letter in case.statement],
        answers=case.answers,
        family=FAMILIES[case.family],
        allow=[VERDICTS[case.allow]] if case.allow else [],
        level=2,
        reasons=["secret reason"],
        tags=["secret-tag"],
    )


def _papers():
    hostile = item(CASES[0], f"{HOSTILE}\x00\n\n\u202e{{statement}}({HOSTILE})")
    hostile.reasons[:], hostile.tags[:] = [HOSTILE], ["1/2"]
    return {
        "en": Paper(title="Week 1", seed=7, items=[item(c, "Solve {statement}") for c in CASES]),
        "zh": Paper(
            title="第一周练习",
            seed=7,
            language="zh",
            items=[item(case, "求解：{statement}") for case in CASES],
        ),
        "hostile": Paper(title=f"{HOSTILE}\x0b\x01", items=[hostile]),
    }


@pytest.fixture(scope="session")
def cases():
    return CASES


@pytest.fixture(scope="session")
def hostile():
    """What is left of the hostile paper's title once its control characters are gone."""
    return HOSTILE


@pytest.fixture
def papers():
    return _papers()


@pytest.fixture(scope="session")
def local(private_address):
    with Client(private_address) as connected:
        yield connected


@pytest.fixture(scope="session")
def exported(local):
    """One of the papers, by its name, in a format."""
    return functools.cache(lambda name, form, **how: local.export(_papers()[name], form, **how))


@pytest.fixture(scope="session")
def is_solution(local):
    """Whether an answer, as a reader gave it back, is exactly a statement's solution set."""

    def check(statement, answer):
        row = AuditRow(problem=Problem(statement=statement), key=answer)
        [result] = local.algebra.Audit(AuditRequest(rows=[row])).results
        assert result.HasField("key_ok"), (statement, answer, result)
        return result.key_ok

    return check
