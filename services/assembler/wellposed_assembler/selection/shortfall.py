"""Finds out why no paper exists: which demands fail, by how much, and what is in their way."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from wellposed_assembler.selection import sentences
from wellposed_assembler.selection.plan import Plan
from wellposed_assembler.selection.planner import Planner
from wellposed_assembler.selection.rules import Kind, Rule
from wellposed_assembler.selection.values import Gap, Taken

# What a gap may read only to make its counts exact. The request holds its ledgers meanwhile.
MAX_RECOUNT = 10_000


def explain(planner: Planner, rules: Sequence[Rule]) -> list[Gap]:
    """The gaps of rules that cannot all hold. Soft caps are never the reason."""
    caps = [rule for rule in rules if rule.kind is Kind.HARD_CAP]
    shares = [rule for rule in rules if rule.kind is Kind.SHARE]
    quotas = [rule for rule in rules if rule.kind in (Kind.COUNT, Kind.LEVEL, Kind.TWINS)]

    short = [rule for rule in quotas + shares if not _possible(planner, [rule, *caps])]
    if short:
        return [_gap(planner, [rule], caps) for rule in short]

    # Each demand can be met alone, so some of them compete. Levels and shares count the same
    # items and cannot be added up, so the gap is told as one or the other, the simplest first.
    accounts = [(quotas, caps), (shares, [*map(_optional, quotas), *caps]), (quotas, shares + caps)]
    demands, others = next((d, o) for d, o in accounts if not _possible(planner, d + o))

    def waived(needed: Sequence[Rule]) -> list[Rule]:
        return [_optional(rule) for rule in demands if rule not in needed]

    rivals = _fewest(demands, lambda some: not _possible(planner, some + waived(some) + others))
    return [_gap(planner, rivals, waived(rivals) + others)]


def _gap(planner: Planner, demands: Sequence[Rule], others: Sequence[Rule]) -> Gap:
    """The gap of demands that share no group, and cannot all be met while `others` hold."""
    members = tuple(member for rule in demands for member in rule.members)
    decks = [planner.decks[member] for member in members]
    partly_counted = sum(deck.unread for deck in decks) > MAX_RECOUNT
    if not partly_counted:
        for deck in decks:
            deck.count_all()
    needed = sum(rule.least for rule in demands)
    parts = [replace(rule, least=0, most=rule.least) for rule in demands]

    def too_many(count: int, limits: Sequence[Rule]) -> bool:
        return not _possible(planner, [Rule(Kind.COUNT, members, count, needed), *parts, *limits])

    fit = bisect_left(range(1, needed), True, key=lambda count: too_many(count, others))
    obstacles = _fewest(others, lambda some: too_many(fit + 1, some))
    caps = tuple(rule.name for rule in obstacles if rule.kind is Kind.HARD_CAP)
    left = sum(deck.possible for deck in decks)
    only = demands[0] if len(demands) == 1 else None
    gap = Gap(
        level=only.level if only else 0,
        schema_name=only.name if only and only.kind is Kind.SHARE else "",
        slots=only.slots if only else (),
        needed=needed,
        in_pools=sum(deck.group.size for deck in decks),
        taken_by_ledger=sum(deck.taken[Taken.LEDGER] for deck in decks),
        taken_as_repeats=sum(deck.taken[Taken.REPEAT] for deck in decks),
        taken_by_caps=left - fit if caps else 0,
        caps=caps,
        message="",
        partly_counted=partly_counted,
    )
    return replace(gap, message=sentences.describe(gap, demands, obstacles, fit))


def _possible(planner: Planner, rules: Sequence[Rule]) -> bool:
    return planner.complete(Plan(rules)) is not None


def _optional(rule: Rule) -> Rule:
    return replace(rule, least=0)


def _fewest(rules: Sequence[Rule], suffice: Callable[[list[Rule]], bool]) -> list[Rule]:
    """Drops each rule in turn if the rest still suffice, so that none is blamed needlessly."""
    needed = list(rules)
    for rule in rules:
        rest = [other for other in needed if other is not rule]
        if suffice(rest):
            needed = rest
    return needed
