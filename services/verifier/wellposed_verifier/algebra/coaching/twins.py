"""Makes problems of the same shape with other numbers, whose working does not show the answer."""

import random
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Final

from wellposed_verifier.algebra.coaching.given import Given
from wellposed_verifier.algebra.explaining import factoring
from wellposed_verifier.algebra.explaining.cases import solutions
from wellposed_verifier.algebra.explaining.method import MAX_STEPS, explain, next_step
from wellposed_verifier.algebra.explaining.moves import REFUSALS, Kind, Step
from wellposed_verifier.algebra.explaining.problem import Problem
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
from wellposed_verifier.algebra.trees import substituted
from wellposed_verifier.algebra.working import lines
from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.answers import Answer, Interval, Point
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.real import Number
from wellposed_verifier.kernel.surd import Surd

MOST_TWINS: Final = 3
_MOST_DRAWS: Final = 400
_FUSSY_DRAWS: Final = 200
"""After so many, a twin with a fraction for an answer is better than none."""
_ENOUGH_DRAWS: Final = 60
_MOST_TRIED: Final = 80
_ENOUGH_TRIED: Final = 12
_LONGEST: Final = 200
_UNFIT: Final = "?"
_LITERAL: Final = re.compile(r"(?<![\^\d.])(?<!root\()\d+(?:\.\d+)?")
_CONSTANT: Final = re.compile(
    r"(?<![\^\d./])(?<!root\()\d+(?:\.\d+)?(?![\d.A-Za-z(/*^]|\|[A-Za-z\d])"
)
_STANDING: Final = re.compile(_LITERAL.pattern + r"(?![\d.]|[a-z]\b)")
_UNREDUCED: Final = re.compile(r"(?<![\^\d.])(\d+)/(\d+)")


@dataclass(frozen=True, slots=True)
class Twin:
    statement: str
    fingerprint: str
    steps: tuple[Step, ...]


def twins(
    given: Given, answer: str, method: Kind | None, seed: int, excluded: Collection[str]
) -> list[Twin]:
    """The best have the problem's moves and signs. `answer` is as the screen takes it."""
    problem = given.problem
    if len(problem.text) > _LONGEST:
        return []
    secret = secret_of(given.translation.restore(problem.text), answer)
    moves = _moves(given, problem.text, method, None)
    seen = {*excluded, analyse(problem.statement).fingerprint}
    ranked: list[tuple[int, float, str, str]] = []
    for draw, statement in enumerate(_drafts(given, secret, random.Random(seed))):
        if ranked and draw > _ENOUGH_DRAWS:
            break
        if _UNFIT in statement:
            continue
        with suppress(*REFUSALS):
            analysis = analyse(parse_statement(statement))
            found = analysis.solution.answers if analysis.solution else []
            friendly = _is_friendly(found, problem.answers, secret, draw > _FUSSY_DRAWS)
            if analysis.fingerprint in seen or not friendly:
                continue
            seen.add(analysis.fingerprint)
            if kinds := _moves(given, statement, method, secret):
                distance = 4 * len({*moves} ^ {*kinds}) + (len(kinds) > len(moves))
                distance += 2 * (_LITERAL.sub("", statement) != _LITERAL.sub("", problem.text))
                distance += _has_negative(found) and not _has_negative(problem.answers)
                largest = max(map(float, _LITERAL.findall(statement)), default=0)
                ranked.append((distance, largest, statement, analysis.fingerprint))
        alike = sum(not each[0] for each in ranked)
        tried = len(seen) - len(excluded)
        if alike == MOST_TWINS or tried > (_ENOUGH_TRIED if ranked else _MOST_TRIED):
            break
    worked = (
        Twin(statement, fingerprint, explain(statement, prefer=method).steps)
        for _, _, statement, fingerprint in sorted(ranked)
    )
    safe = (twin for twin in worked if twin.steps and not _leaks(given, twin, secret))
    return list(islice(safe, 1 if len(problem.letters) > 2 else MOST_TWINS))


def _moves(given: Given, line: str, method: Kind | None, secret: Secret | None) -> list[Kind]:
    """Unchecked, and so cheap. There are none if a number of the answer turns up on the way."""
    problem = Problem(line)
    kinds: list[Kind] = []
    for _ in range(MAX_STEPS):
        if secret and any(secret.has(float(n)) for n in _STANDING.findall(line) if n != "0"):
            return []
        if not (step := next_step(line, problem, "." in given.problem.text, method)):
            return kinds
        operands = (text.lstrip("-") for text in _operands([step]))
        if secret and any(secret.has(int(text)) for text in operands if text.isdigit()):
            return []
        kinds.append(step.kind)
        line = step.line
    return []


def _operands(steps: Sequence[Step]) -> list[str]:
    """Those of an elimination are a letter and a sign, and are not shown as numbers."""
    moves = (move for step in steps if step.kind != Kind.ELIMINATE for move in step.moves)
    return [text for move in moves for text in move.operands]


def _drafts(given: Given, secret: Secret, chance: random.Random) -> Iterator[str]:
    product = _as_product(given)
    if secret.has(0):
        # A twin that has the factor x would have the root 0 as well.
        product = re.sub(r"(?<![^*])([A-Za-z])(?![^*])", r"(\1 - 11)", product)
    exact = all(isinstance(x, Surd) and not x.b for x in _values(given.problem.answers))
    roots = [n for n in range(-6, 9) if abs(n) > 1 and not secret.has(n)]
    positive = [n for n in roots if n > 0]
    for draw in range(_MOST_DRAWS):
        # Half the draws keep to easy numbers, which may not fit the problem's signs.
        plain = positive and draw % 2 and not _has_negative(given.problem.answers)
        pool = positive if plain else roots
        with suppress(*REFUSALS):
            # Equal numbers are often meant to be equal, as in two denominators, but not always.
            text = _renumbered(
                product or given.problem.text,
                secret,
                chance,
                draw % 3 < 2,
                draw // 50 - 3 * bool(product),
            )
            if product:
                left = spell_terms(descending(expanded(read(text))), False)
                text = f"{left} {given.problem.clauses[0].signs[0]} 0"
            elif exact and roots:
                values = {letter: chance.choice(pool) for letter in given.problem.letters}
                rows = []
                for row in re.split("(; | and | or )", text):
                    rows.append(_fitted(row, values, chance))
                    if not given.is_system:
                        values = dict.fromkeys(values, chance.choice(pool))
                text = "".join(rows)
            fractions = (spell_number(value(read(m[0]))) == m[0] for m in _UNREDUCED.finditer(text))
            yield text if all(fractions) else _UNFIT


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
    """Change one constant so that the sides are equal at these values. Else `_UNFIT`."""
    constants = [m for m in _CONSTANT.finditer(relation) if m[0] != "0" or "^" not in relation]
    constants = constants or list(_LITERAL.finditer(relation))
    if len(re.findall("[<>]=?|=", relation)) == 2:
        return _with_whole_ends(relation, values, chance)
    if not constants or len(re.findall("[<>]=?|=", relation)) != 1:
        return relation
    # The last constant is most often a whole side, which can take the size that the others need.
    chosen = constants[-1] if len(values) > 1 else chance.choice([*constants, constants[-1]])
    before, behind = relation[: chosen.start()], relation[chosen.end() :]
    largest = max(30, 2 * float(chosen[0]))
    free = next(letter for letter in "tuvwk" if letter not in values)
    numbers = {letter: read(f"({n})") for letter, n in values.items()}
    sides = lines.parse(f"{before}{free}{behind}").sides
    fitting = solutions(" = ".join(lines.spell(substituted(s, numbers)) for s in sides))
    for x in fitting:
        if isinstance(x, Surd) and not x.b and 0 < abs(x.a) <= largest * x.c:
            number = spell_number(x, "." in relation)
            if "/" not in number:
                text = f"{before}{number}{behind}".replace("+ -", "- ").replace("- -", "+ ")
                return text.replace("--", "")
    return _UNFIT


def _with_whole_ends(chain: str, values: dict[str, int], chance: random.Random) -> str:
    low, first, middle, second, high = re.split(" ([<>]=?) ", chain)
    if re.search("[A-Za-z]", low + high):
        return chain
    ((letter, start),) = values.items()
    points = (read(f"({n})") for n in (start, start + chance.randint(2, 7)))
    ends = sorted(value(substituted(read(middle), {letter: point})) for point in points)
    low, high = map(spell_number, ends if first[0] == "<" else ends[::-1])
    return f"{low} {first} {middle} {second} {high}"


def _values(answers: Sequence[Answer]) -> list[Number]:
    found: list[Number] = []
    for x in answers:
        if isinstance(x, Interval):
            found += [end for end in (x.low, x.high) if end is not None]
        else:
            found += x.values if isinstance(x, Point) else [x]
    return found


def _has_negative(answers: Sequence[Answer]) -> bool:
    return any(isinstance(x, Surd) and x.a + x.b * x.d**0.5 < 0 for x in _values(answers))


def _is_friendly(
    found: Sequence[Answer], original: Sequence[Answer], secret: Secret, fractions: bool
) -> bool:
    """No harder to write than the problem's own answer, and with no value of it."""
    ours, theirs = _values(found), [x for x in _values(original) if isinstance(x, Surd)]
    below = 6 if fractions or any(x.c > 1 for x in theirs) else 1
    surds = any(x.b for x in theirs) or not theirs
    return bool(ours) and all(
        isinstance(x, Surd)
        and x.c <= below
        and abs(x.a) <= 30
        and (surds or not x.b)
        and not secret.has((x.a + x.b * x.d**0.5) / x.c)
        for x in ours
    )


def _leaks(given: Given, twin: Twin, secret: Secret) -> bool:
    texts = [twin.statement, *(step.line for step in twin.steps), *_operands(twin.steps)]
    if given.is_system and _shares_an_equation(given, twin):
        return True
    return bool(leak(given.translation.restore("; then ".join(texts)), secret))


def _shares_an_equation(given: Given, twin: Twin) -> bool:
    """An equation that the problem's answer satisfies would be a step of the problem itself."""
    points = [x for x in given.problem.answers if isinstance(x, Point)]
    if len(points) != 1:
        return False
    pairs = zip(given.problem.letters, points[0].values, strict=True)
    numbers = {letter: read(f"({x})") for letter, x in pairs}
    texts = (twin.statement, *(step.line for step in twin.steps))
    # A row such as y = x has no number that could be changed.
    for row in filter(_LITERAL.search, {row for text in texts for row in text.split("; ")}):
        left, right = (substituted(side, numbers) for side in lines.parse(row).sides)
        if value(left) == value(right):
            return True
    return False
