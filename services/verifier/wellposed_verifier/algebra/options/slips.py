"""The wrong solution sets that the faulty rules reach along an item's worked solution."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Final, TypeAlias

from wellposed_verifier.algebra.explaining.method import explain
from wellposed_verifier.algebra.explaining.moves import Kind
from wellposed_verifier.algebra.options.solution_sets import Option
from wellposed_verifier.algebra.working.lines import Line, parse, solve
from wellposed_verifier.algebra.working.rules import RULES, SYSTEM_RULES
from wellposed_verifier.kernel.answers import same_set
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError
from wellposed_verifier.kernel.surd import Surd
from wellposed_verifier.kernel.tree import holds_letter, parts

_Wrong: TypeAlias = tuple[str, Line]

# Solving wrong lines is most of the cost of an item.
_FIRST_SLIPS: Final = 22
_SECOND_SLIPS: Final = 8
_FROM_ONE_RULE: Final = 4
_MOST_PARTS: Final = 70

# A learner slips in the step that they are taking. These rules are tried at steps whose kind has
# one of the words, and the rest, which find their own occasion quickly, at every step.
_SCALING: Final = ("multiply", "divide", "clear")
_MOVING: Final = ("add", "isolate", "swap", "complete", "formula", "factor")
_OCCASIONS: Final = {
    "root-lost": ("zero-product", "roots", "split-cases", "formula"),
    "partial-distribution": ("expand", "multiply", "clear"),
    "moved-without-sign-change": (*_MOVING, "collect", "split-cases"),
    "inverted-division": _SCALING,
    "one-side-only": (*_SCALING, "add", "isolate", "square", "raise", "roots"),
    "wrong-inverse": (*_SCALING, "square", "raise", "roots"),
    "term-not-scaled": (*_SCALING, "add"),
    "unlike-terms-combined": ("collect", "add"),
    "elimination-sign-error": ("eliminate",),
    "substitution-without-brackets": ("substitute",),
    "wrong-unknown-substituted": ("substitute",),
    "values-swapped": (),
}
# Once a line reads x = 3, nobody moves or divides anything.
_IN_WRITING_DOWN: Final = ("root-lost", "values-swapped", "sign-dropped")
_REPEATED: Final = ("inequality-not-flipped", "moved-without-sign-change", "sign-dropped")
# Where two rules reach one set, the earlier names it. Most slips with a sign can be mimicked by
# dropping one, and the rules for systems say more than the general ones.
_PRECEDENCE: Final = sorted(
    RULES, key=lambda name: (name == "sign-dropped", name not in SYSTEM_RULES)
)


def slips(statement: str, key: Option) -> list[Option]:
    """Sets that the kernel finds to be wrong, those of one slip first.

    >>> for slip in slips("2x + 3 = 11", Option((Surd(4, 0, 1, 1),)))[:2]:
    ...     print(*slip.texts, slip.mistake)
    7 moved-without-sign-change
    1/4 inverted-division
    """
    given = parse(statement)
    if sum(1 for _ in parts(*given.sides)) > _MOST_PARTS:
        return []
    worked = explain(statement)
    lines, letters = [_parsed(text) for text in worked.lines], given.letters
    found: dict[tuple[str, ...], Option] = {}
    tried = set(worked.lines)

    def follow(wrong_lines: Iterable[_Wrong], most: int, depth: int) -> list[_Wrong]:
        fruitful = []
        for name, line in islice(_untried(wrong_lines, tried), most):
            if not (option := _outcome(line, letters, key, name, depth)):
                continue
            if (known := found.get(option.texts)) is None:
                fruitful.append((name, line))
            if known is None or _precedence(option) < _precedence(known):
                found[option.texts] = option
        return fruitful

    first = follow(_first_slips(lines, [step.kind for step in worked.steps]), _FIRST_SLIPS, 1)
    again = (_slipped(name, then, line) for name, line in first for then in _REPEATED)
    follow(_by_turns(again), _SECOND_SLIPS, 2)
    return list(found.values())


def _parsed(text: str) -> Line | None:
    """A line of cases has both "and" and "or", and the rules cannot take it."""
    try:
        return parse(text)
    except MalformedError:
        return None


def _precedence(option: Option) -> tuple[int, int]:
    return option.slips, _PRECEDENCE.index(option.mistake)


def _first_slips(lines: list[Line | None], kinds: list[Kind]) -> Iterator[_Wrong]:
    """Every rule gets a try before any gets another, and so does every step within a rule."""

    def by_rule(name: str) -> Iterator[Iterator[_Wrong]]:
        for line, after, kind in zip(lines, lines[1:], kinds, strict=False):
            if line and any(word in kind for word in _OCCASIONS.get(name, ("",))):
                yield _slipped(name, name, line, after)
        if lines[-1] and name in _IN_WRITING_DOWN:
            yield _slipped(name, name, lines[-1])

    return _by_turns(_by_turns(by_rule(name)) for name in _PRECEDENCE)


def _slipped(mistake: str, rule: str, line: Line, after: Line | None = None) -> Iterator[_Wrong]:
    """What a rule makes of a line, under the name of the learner's first mistake.

    Relations that the step to `after` leaves alone are left alone.
    """
    with suppress(MalformedError, UndecidableError):
        if rule in SYSTEM_RULES or rule == "root-lost":
            for wrong in islice(RULES[rule](line), _FROM_ONE_RULE):
                if rule in SYSTEM_RULES and len(wrong.relations) < len(line.relations):
                    # An equation derived from a system takes the place of any one of its own.
                    for place in reversed(range(len(line.relations))):
                        yield mistake, _put(wrong, line, place)
                else:
                    yield mistake, wrong
            return
        for place, relation in enumerate(line.relations):
            if after is None or relation not in after.relations:
                found = islice(RULES[rule](Line((relation,))), _FROM_ONE_RULE)
                for wrong in sorted((x for x in found if x.letters), key=_oddness):
                    yield mistake, _put(wrong, line, place)


def _oddness(line: Line) -> tuple[bool, int]:
    """Learners gather the unknown on the left, also when they slip."""
    held = [holds_letter(side) for side in line.sides]
    return not held[0], sum(held)


def _put(wrong: Line, line: Line, place: int) -> Line:
    relations = line.relations
    return Line((*relations[:place], *wrong.relations, *relations[place + 1 :]), line.either)


def _by_turns(sources: Iterable[Iterator[_Wrong]]) -> Iterator[_Wrong]:
    return (wrong for turn in zip_longest(*sources) for wrong in turn if wrong)


def _untried(wrong_lines: Iterable[_Wrong], tried: set[str]) -> Iterator[_Wrong]:
    for name, line in wrong_lines:
        if (text := str(line)) not in tried:
            tried.add(text)
            yield name, line


def _outcome(line: Line, letters: list[str], key: Option, name: str, depth: int) -> Option | None:
    """Where a wrong line leads if the rest is done rightly, unless that is no use as an option."""
    if line.letters != letters:
        return None
    try:
        solution = solve(line)
        option = Option(tuple(solution.answers), name, depth)
        # Surds have one spelling each, so sets of them differ if their texts do.
        if solution.dependent or not all(isinstance(x, Surd) for x in option.numbers):
            return None
        return None if same_set(solution.answers, list(key.answers)) else option
    except (MalformedError, UndecidableError):
        return None
