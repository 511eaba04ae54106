"""Answers "can this still be completed?" exactly, while looking at few items.

It plans as if every item not yet looked at were in. If even that fails, the answer is no. If it
works, it looks ahead in just the groups that the plan uses, and plans again if they fall short.
So the answer depends on the pools and the rules alone. Which plan proves a yes does not, and must
never steer a draw.
"""

from collections.abc import Sequence

from wellposed_assembler.selection import greedy
from wellposed_assembler.selection.deck import Deck
from wellposed_assembler.selection.plan import Plan
from wellposed_assembler.selection.solver import Solver


class Planner:
    """Completes plans from what the decks really hold."""

    def __init__(self, decks: Sequence[Deck]) -> None:
        self.decks = decks
        self._solver = Solver()

    def complete(self, start: Plan, near: Plan | None = None) -> Plan | None:
        """A complete plan that holds `start`, or None if there is none. `near` is only a hint."""
        while plan := greedy.complete(start, self.decks, near) or self._solve(start):
            short = [g for g, count in plan.counts.items() if not self.decks[g].confirm(count)]
            if not short:
                return plan
            near = plan
            for group in short:
                near.add(group, self.decks[group].confirmed - near.counts[group])
        return None

    def _solve(self, start: Plan) -> Plan | None:
        stock = [deck.possible for deck in self.decks]
        # The commonest no, a rule that is short all by itself, is not worth loading a solver for.
        for index, rule in enumerate(start.rules):
            if missing := start.missing(index):
                rooms = (start.room(g, stock[g] - start.counts[g]) for g in rule.members)
                if sum(rooms) < missing:
                    return None
        return self._solver.complete(start, stock)
