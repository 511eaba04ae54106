"""Reads a set of values of one unknown: roots, intervals, inequalities and their unions."""

from typing import Final

from wellposed_verifier.algebra.sets import EVERYTHING, intersection, without
from wellposed_verifier.algebra.tokens import (
    CLOSERS,
    OPENERS,
    RELATIONS,
    Token,
    UnreadableError,
    enclosed,
    is_name,
    split,
)
from wellposed_verifier.algebra.values import (
    COMMAS,
    MisshapenError,
    Values,
    entries,
    with_list_commas,
)
from wellposed_verifier.kernel.answers import Answer, Interval
from wellposed_verifier.kernel.real import compare

_SEPARATORS: Final = COMMAS | {"and", "or", "∪"}
_STRUCTURE: Final = _SEPARATORS | RELATIONS | {"∈", "none", "all", "∞"}
_ORDER: Final = frozenset({"<", "<=", ">", ">="})
_TELLING: Final = _ORDER | {"≠", "∈", "∪", "and", "none", "all", "(", "["}
_INFINITIES: Final = {("∞",): 1, ("+", "∞"): 1, ("-", "∞"): -1}


class NumberSetReader:
    """Reads one text. `named` gathers the letters that it gave values to."""

    def __init__(self, values: Values, ranges: bool, several: bool) -> None:
        self.values, self.ranges, self.several = values, ranges, several
        self.named: list[str] = []
        self.budget = values.budget

    def read(self, tokens: list[Token]) -> list[Answer]:
        if "except" not in [token.kind for token in tokens]:
            return self.union(tokens)
        (whole, *exceptions), _ = split(tokens, {"except"})
        found = self.union(whole)
        for exception in exceptions:
            # "but x ≠ 2" and "except x = 2" say the same.
            equal = [Token("=", "=") if token.kind == "≠" else token for token in exception]
            found = without(found, self.union(equal), self.budget)
        return found

    def union(self, tokens: list[Token]) -> list[Answer]:
        parts, separators = split(with_list_commas(tokens, self.several), _SEPARATORS)
        if not separators:
            return self.clause(_bare(parts[0]), united=False)
        if _TELLING.isdisjoint([token.kind for token in tokens]):
            # Only a short cut: it lists values, and has nothing else to weigh.
            return [answer for part in parts for answer in self.clause(part, united=False)]
        parts = [_bare(part) for part in parts]
        claims = [kinds for kinds in map(_kinds, parts) if "≠" not in kinds]
        if ["none"] in claims and any(kinds != ["none"] for kinds in claims):
            raise UnreadableError("it gives values, and also says that there are none")
        groups: list[list[tuple[str, list[Token]]]] = [[]]
        excluding = False
        for separator, part in zip(["", *separators], parts, strict=True):
            if excluding and not _STRUCTURE.intersection(_kinds(part)):
                # "x ≠ 1, 2" and "x ≠ 1 or 2" exclude both.
                groups[-1].append(("and", [*groups[-1][-1][1][:1], Token("≠", "≠"), *part]))
                continue
            excluding = _kinds(part)[:2] == ["name", "≠"]
            if separator in ("or", "∪"):
                groups.append([])
            groups[-1].append((separator, part))
        united = "∪" in separators
        if not (self.ranges or united) and len(parts) > 1 and all(map(_is_pair, parts)):
            raise UnreadableError("it lists pairs, but the statement has one unknown")
        return [answer for group in groups for answer in self.group(group, united)]

    def group(self, clauses: list[tuple[str, list[Token]]], united: bool) -> list[Answer]:
        """Clauses joined by commas or "and", which list values but narrow down conditions."""
        listed: list[list[Answer]] = []
        bounds: list[list[Answer]] = []
        limits: list[list[Answer]] = []
        for _, clause in clauses:
            kinds = _kinds(clause)
            found = self.clause(clause, united)
            is_limit = "≠" in kinds or kinds[-1:] == ["all"]
            (limits if is_limit else bounds if _ORDER.intersection(kinds) else listed).append(found)
        shared = intersection(bounds, self.budget) if bounds else []
        if any(separator == "and" for separator, _ in clauses):
            if len(listed) > 1 and any(_ORDER.intersection(t.kind for t in c) for _, c in clauses):
                raise UnreadableError("write the inequalities without brackets, as one condition")
            if self.ranges and len(listed) > 1 and intersection(listed, self.budget):
                raise UnreadableError("'and' joins intervals that overlap: write one interval")
            if listed and bounds:
                raise UnreadableError("'and' joins a value and an inequality: write 'or'")
        elif len(bounds) > 1:
            self.values.notes.append(
                f"a comma between these inequalities is read as '{'and' if shared else 'or'}'"
            )
            shared = shared or [answer for bound in bounds for answer in bound]
        found = [answer for each in listed for answer in each] + shared
        return intersection([found if listed or bounds else [EVERYTHING], *limits], self.budget)

    def clause(self, tokens: list[Token], united: bool) -> list[Answer]:
        kinds = _kinds(tokens)
        if len(kinds) > 1 and _STRUCTURE.isdisjoint(kinds):
            return [*self.values.each(tokens)]
        if kinds in (["none"], ["all"]):
            return [] if kinds == ["none"] else [EVERYTHING]
        if kinds[:2] == ["name", "∈"] and "∈" not in kinds[2:]:
            self.named.append(tokens[0].text)
            return self.clause(tokens[2:], united=True)
        if kinds[:2] == ["name", "="] and (
            kinds[2:] in (["none"], ["all"]) or _is_list(tokens[2:])
        ):
            # S = {2, 3} names the set, and not the unknown.
            if not tokens[0].text.isupper():
                self.named.append(tokens[0].text)
            return self.clause(tokens[2:], united)
        if RELATIONS.intersection(kinds):
            return self.relation(tokens)
        if _is_list(tokens):
            return self.bracketed(tokens[0].kind, tokens[1:-1], tokens[-1].kind, united)
        return [*self.values.each(tokens)]

    def bracketed(self, opener: str, inner: list[Token], closer: str, united: bool) -> list[Answer]:
        if opener + closer == "{}":
            return self.braced(inner) if inner else []
        if not inner and opener + closer == "[]":
            return []
        if "{" in opener or "}" in closer:
            raise UnreadableError("its brackets do not match")
        kinds = _kinds(inner)
        if RELATIONS.intersection(kinds):
            return self.read(inner)
        ranges = self.ranges or united or "∞" in kinds or opener + closer not in ("()", "[]")
        ends = entries(inner, ranges or self.several)
        if not ranges or len(ends) == 1:
            return self.read(inner)
        if len(ends) > 2:
            raise UnreadableError("an interval has two ends")
        return self.interval(ends[0], ends[1], opener == "[", closer == "]")

    def braced(self, inner: list[Token]) -> list[Answer]:
        bar = next((i for i, token in enumerate(inner) if token.kind in ("|", ":")), 0)
        if bar and _kinds(inner[:bar]) in (["name"], ["name", "∈", "all"]):
            self.named.append(inner[0].text)
            return self.read(inner[bar + 1 :])
        if len(inner) == 1 and inner[0].kind == "none":
            raise UnreadableError("{∅} is not the empty set: write ∅")
        return self.read(inner)

    def interval(
        self, first: list[Token], second: list[Token], low_closed: bool, high_closed: bool
    ) -> list[Answer]:
        below, above = _infinity(first), _infinity(second)
        if below > 0 or above < 0:
            raise MisshapenError("an interval's first end must be below its second")
        low = None if below else self.values.one(first)
        high = None if above else self.values.one(second)
        if low is not None and high is not None and (order := compare(low, high, self.budget)) >= 0:
            if order == 0 and low_closed and high_closed:
                return [low]
            raise MisshapenError("an interval's first end must be below its second")
        return [
            Interval(low, high, low_closed and low is not None, high_closed and high is not None)
        ]

    def relation(self, tokens: list[Token]) -> list[Answer]:
        sides, signs = split(tokens, RELATIONS)
        places = [index for index, side in enumerate(sides) if is_name(side)]
        others = [side for index, side in enumerate(sides) if index not in places]
        self.named += [sides[place][0].text for place in places]
        if places and others and set(signs) == {"="}:
            return [*self.values.chained(others)]
        if len(places) == 1 and signs == ["≠"]:
            return without([EVERYTHING], self.read(others[0]), self.budget)
        if places not in ([0], [1]) or len(signs) > places[0] + 1 or not _ORDER.issuperset(signs):
            raise UnreadableError("it is not solved: the unknown should stand alone")
        # The first link of 1 < x <= 3 has the unknown on its right.
        rays = [
            self.ray(side, below=(sign[0] == "<") == (index >= places[0]), closed="=" in sign)
            for index, (side, sign) in enumerate(zip(others, signs, strict=True))
        ]
        return intersection(rays, self.budget)

    def ray(self, end: list[Token], below: bool, closed: bool) -> list[Answer]:
        if _infinity(end):
            return [EVERYTHING] if below == (_infinity(end) > 0) else []
        bound = self.values.one(end)
        return [Interval(None, bound, False, closed) if below else Interval(bound, None, closed)]


def _kinds(tokens: list[Token]) -> list[str]:
    """The kinds of the outermost tokens. Each pair of brackets counts as one "()"."""
    kinds: list[str] = []
    depth = 0
    for token in tokens:
        kind = token.kind
        if kind in OPENERS:
            depth += 1
        if depth <= 0:
            kinds.append(kind)
        elif not kinds or kinds[-1] != "()":
            kinds.append("()")
        if kind in CLOSERS:
            depth -= 1
    return kinds


def _bare(tokens: list[Token]) -> list[Token]:
    """A single relation, without any round brackets about it."""
    if tokens and tokens[0].kind + tokens[-1].kind == "()" and enclosed(tokens):
        kinds = _kinds(tokens[1:-1])
        if RELATIONS.intersection(kinds) and not _SEPARATORS.intersection(kinds):
            return tokens[1:-1]
    return tokens


def _is_pair(tokens: list[Token]) -> bool:
    finite = all(token.kind != "∞" for token in tokens)
    return finite and _is_list(tokens) and tokens[0].kind == "(" and "," in _kinds(tokens[1:-1])


def _is_list(tokens: list[Token]) -> bool:
    return enclosed(tokens) and tokens[0].kind != "|("


def _infinity(tokens: list[Token]) -> int:
    """The sign of the infinity that the tokens are, or 0."""
    if not tokens or tokens[-1].kind != "∞":
        return 0
    return _INFINITIES.get(tuple(token.kind for token in tokens), 0)
