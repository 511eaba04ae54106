"""The quick way to complete a plan. It may miss a completion, but never offers a false one."""

from collections.abc import Sequence

from wellposed_assembler.selection.deck import Deck
from wellposed_assembler.selection.plan import Plan
from wellposed_assembler.selection.rules import Kind

# Cells and shares go first: once the levels are full, there is no room to even them out.
_URGENCY = {Kind.CELL: -2, Kind.SHARE: -1}


def complete(start: Plan, decks: Sequence[Deck], near: Plan | None) -> Plan | None:
    """A complete plan that holds `start`, if one is easy to find.

    `near` is a plan that was complete before the last draw. Mending it usually takes one swap.
    """
    if near is not None and (mended := _fill(_make_way(near, start), decks)):
        return mended
    return _fill(start.copy(), decks)


def _make_way(near: Plan, start: Plan) -> Plan:
    """Puts `start` into `near`, and drops other items until no limit is broken."""
    plan = near.copy()
    for group, count in (start.counts - near.counts).items():
        plan.add(group, count)
    while (over := plan.overfull()) and (spare := plan.counts - start.counts):
        plan.add(max(spare, key=lambda group: len(over.intersection(plan.rules_of[group]))), -1)
    return plan


def _fill(plan: Plan, decks: Sequence[Deck]) -> Plan | None:
    def cost(group: int) -> tuple[bool, int, float]:
        # Pass over groups that look used up, then spare the caps, then spare the database.
        deck = decks[group]
        out = deck.group.size - deck.possible
        promise = (deck.confirmed - plan.counts[group] + 1) / (out + 1)
        return out > 0 and deck.confirmed == 0, len(plan.rules_of[group]), -promise

    order = sorted(range(len(plan.rules)), key=lambda i: _URGENCY.get(plan.rules[i].kind, 0))
    for index in filter(plan.missing, order):
        for group in sorted(plan.rules[index].members, key=cost):
            stock = decks[group].possible - plan.counts[group]
            if count := plan.room(group, min(stock, plan.missing(index))):
                plan.add(group, count)
                if not plan.missing(index):
                    break
        else:
            return None
    return plan if plan.is_complete() else None
