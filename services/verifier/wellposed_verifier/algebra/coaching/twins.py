"""Makes problems of the same shape with other numbers, whose working does not show the answer."""

import random
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from wellposed_verifier.algebra.coaching.given import REFUSALS, Given
from wellposed_verifier.algebra.explaining import factoring
from wellposed_verifier.algebra.explaining.cases import solutions
from wellposed_verifier.algebra.explaining.method import explain
from wellposed_verifier.algebra.explaining.moves import Kind, Step
from wellposed_verifier.algebra.explaining.spelling import read, spell_number
from wellposed_verifier.algebra.explaining.terms import (
    descending,
    expanded,
    polynomial,
    spell_terms,
    value,
)
from wellposed_verifier.algebra.screening.screen import leak
from wellposed_verifier.algebra.screening.secret import Secret, secret_of
from wellposed_verifier.algebra.working import lines
from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.answers import Answer, Interval, Point
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.real import Number
from wellposed_verifier.kernel.surd import Surd

MOST_TWINS: Final = 3
_MOST_DRAWS: Final = 400
_MOST_WORKED: Final = 40
_ENOUGH_WORKED: Final = 8
_LONGEST: Final = 200
_LITERAL: Final = re.compile(r"(?<![\^\d.])(?<!root\()\d+(?:\.\d+)?")
_CONSTANT: Final = re.compile(
    r"(?<![\^\d./])(?<!root\()\d+(?:\.\d+)?(?![\d.A-Za-z(/*^]|\|[A-Za-z\d])"
)
_UNREDUCED: Final = re.compile(r"(?<![\^\d.])(\d+)/(\d+)")


@dataclass(frozen=True, slots=True)
class Twin:
    statement: str
    fingerprint: str
    steps: tuple[Step, ...]


def twins(
    given: Given, answer: str, method: Kind | None, seed: int, excluded: Collection[str]
) -> list[Twin]:
    """Those with the problem's own moves come first. `answer` is as the screen takes it."""
    problem = given.problem
    if len(problem.text) > _LONGEST:
        return []
    secret = secret_of(given.translation.restore(problem.text), answer)
    moves = [step.kind for step in explain(problem.text, prefer=method).steps]
    seen = {*excluded, analyse(problem.statement).fingerprint}
    ranked: list[tuple[int, int, Twin]] = []
    worked = 0
    for statement in _drafts(given, secret, random.Random(seed)):
        with suppress(*REFUSALS):
            analysis = analyse(parse_statement(statement))
            found = analysis.solution.answers if analysis.solution else []
            if analysis.fingerprint in seen or not _is_friendly(found, problem.answers, secret):
                continue
            seen.add(analysis.fingerprint)
            worked += 1
            steps = explain(statement, prefer=method).steps
            if steps and not _shows_answer(given, statement, steps, secret):
                unlike = len(set(moves) ^ {step.kind for step in steps})
                twin = Twin(statement, analysis.fingerprint, steps)
                ranked.append((2 * unlike + (len(steps) != len(moves)), len(ranked), twin))
        alike = sum(not distance for distance, _, _ in ranked)
        if alike == MOST_TWINS or worked >= (_ENOUGH_WORKED if ranked[1:] else _MOST_WORKED):
            break
    return [twin for _, _, twin in sorted(ranked)[:MOST_TWINS]]


def _drafts(given: Given, secret: Secret, chance: random.Random) -> Iterator[str]:
    product = _as_product(given)
    exact = all(isinstance(x, Surd) and not x.b for x in _values(given.problem.answers))
    roots = [n for n in range(-6, 11) if abs(n) > 1 and not secret.has(n)]
    for draw in range(_MOST_DRAWS):
        with suppress(*REFUSALS):
            # Equal numbers are often meant to be equal, as in two denominators, but not always.
            text = _renumbered(
                product or given.problem.text, secret, chance, draw % 3 < 2, draw // 50
            )
            if product:
                left = spell_terms(descending(expanded(read(text))), False)
                text = f"{left} {given.problem.clauses[0].signs[0]} 0"
            elif exact and roots:
                values = {letter: chance.choice(roots) for letter in given.problem.letters}
                rows = []
                for row in re.split("(; | and | or )", text):
                    rows.append(_fitted(row, values, chance))
                    if not given.is_system:
                        values = dict.fromkeys(values, chance.choice(roots))
                text = "".join(rows)
            fractions = (spell_number(value(read(m[0]))) == m[0] for m in _UNREDUCED.finditer(text))
            if "?" not in text and all(fractions):
                yield text


def _as_product(given: Given) -> str:
    """Other numbers in a polynomial seldom let it be factored, but others in its factors do."""
    clause, *others = given.problem.clauses
    if others or clause.sides[1:] != [0] or clause.obstacles or "(" in clause.text:
        return ""
    with suppress(*REFUSALS):
        content, p = polynomial(clause.difference)
        if len(factors := factoring.split_fully(p)) > 1:
            scale = [] if content.a == content.c else [f"({content})"]
            return "*".join([*scale, *factoring.as_factors(factors, clause.letters[0])])
    return ""


def _renumbered(text: str, secret: Secret, chance: random.Random, alike: bool, more: int) -> str:
    chosen: dict[str, str] = {}

    def other(match: re.Match[str]) -> str:
        old = match[0]
        if old == "0" or (alike and old in chosen):
            return chosen.get(old, old)
        constant = bool(_CONSTANT.match(text, match.start()))
        if "." in old:
            choices = [f"{n / 10}" for n in range(2, 26 if constant else 10) if n % 10]
        else:
            choices = [str(n) for n in range(1 if constant else 2, (10 if constant else 7) + more)]
        chosen[old] = chance.choice([n for n in choices if not secret.has(float(n))] or choices)
        return chosen[old]

    return _LITERAL.sub(other, text)


def _fitted(relation: str, values: dict[str, int], chance: random.Random) -> str:
    """Change one constant so that the sides are equal at these values. Gives "?" if none will."""
    constants = [m for m in _CONSTANT.finditer(relation) if m[0] != "0" or len(values) > 1]
    if not constants or len(re.findall("[<>]=?|=", relation)) != 1:
        return relation
    chosen = constants[-1] if len(values) > 1 else chance.choice(constants)
    before, behind = relation[: chosen.start()], relation[chosen.end() :]
    free = next(letter for letter in "tuvwk" if letter not in values)
    numbers = {letter: read(f"({n})") for letter, n in values.items()}
    sides = lines.parse(f"{before}{free}{behind}").sides
    fitting = solutions(" = ".join(lines.spell(lines.substituted(s, numbers)) for s in sides))
    for x in fitting:
        if isinstance(x, Surd) and not x.b and 0 < abs(x.a) <= 60 * x.c:
            number = spell_number(x, "." in relation)
            if "/" not in number:
                text = f"{before}{number}{behind}".replace("+ -", "- ").replace("- -", "+ ")
                return text.replace("--", "")
    return "?"


def _values(answers: Sequence[Answer]) -> list[Number]:
    found: list[Number] = []
    for x in answers:
        if isinstance(x, Interval):
            found += [end for end in (x.low, x.high) if end is not None]
        else:
            found += x.values if isinstance(x, Point) else [x]
    return found


def _is_friendly(found: Sequence[Answer], original: Sequence[Answer], secret: Secret) -> bool:
    """No harder to write than the problem's own answer, and with no value of it."""
    ours, theirs = _values(found), [x for x in _values(original) if isinstance(x, Surd)]
    below = 6 if any(x.c > 1 for x in theirs) else 1
    surds = any(x.b for x in theirs) or not theirs
    return bool(ours) and all(
        isinstance(x, Surd)
        and x.c <= below
        and abs(x.a) <= 30
        and (surds or not x.b)
        and not secret.has((x.a + x.b * x.d**0.5) / x.c)
        for x in ours
    )


def _shows_answer(given: Given, statement: str, steps: Sequence[Step], secret: Secret) -> bool:
    operands = (text for step in steps for move in step.moves for text in move.operands)
    texts = [statement, *(step.line for step in steps), *operands]
    numbers = {float(n) for text in texts for n in _LITERAL.findall(text)} - {0}
    if any(map(secret.has, numbers)):
        return True
    return bool(leak(given.translation.restore("; then ".join(texts)), secret))
