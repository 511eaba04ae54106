"""A paper in outline: how many items come from each group, but not which."""

import copy
from collections import Counter, defaultdict
from collections.abc import Sequence

from wellposed_assembler.selection.rules import Kind, Rule


class Plan:
    """Counts by group, and the load that they put on each rule. It starts empty.

    `allowance` is by how many items the soft caps may be exceeded in all.
    """

    def __init__(self, rules: Sequence[Rule], allowance: int = 0) -> None:
        self.rules = rules
        self.allowance = allowance
        self.counts: Counter[int] = Counter()
        self.loads = [0] * len(rules)
        self.rules_of: defaultdict[int, list[int]] = defaultdict(list)
        for index, rule in enumerate(rules):
            for group in rule.members:
                self.rules_of[group].append(index)
        self.soft = frozenset(i for i, rule in enumerate(rules) if rule.kind is Kind.SOFT_CAP)

    def copy(self) -> "Plan":
        twin = copy.copy(self)
        twin.counts = self.counts.copy()
        twin.loads = self.loads.copy()
        return twin

    def add(self, group: int, count: int) -> None:
        """Adds items of a group, or takes them away if `count` is negative."""
        self.counts[group] += count
        for index in self.rules_of[group]:
            self.loads[index] += count

    def excess(self) -> dict[str, int]:
        """By how much each exceeded soft cap is exceeded."""
        return {
            self.rules[index].name: -self._slack(index)
            for index in sorted(self.soft)
            if self._slack(index) < 0
        }

    def room(self, group: int, wanted: int) -> int:
        """How many of `wanted` more items of a group would break no upper limit."""
        slacks = []
        for index in self.rules_of[group]:
            if index in self.soft:
                slacks.append(max(self._slack(index), 0))
            else:
                wanted = min(wanted, self._slack(index))
        if slacks and wanted > 0:
            # An item counts against every soft cap that it is past. So the allowance, together
            # with the slack of the n tightest caps, pays for the items n times over.
            funds = self._allowance_left()
            for n, slack in enumerate(sorted(slacks), start=1):
                funds += slack
                wanted = min(wanted, funds // n)
        return max(wanted, 0)

    def overfull(self) -> set[int]:
        """The rules whose upper limit is broken."""
        over = {index for index in range(len(self.rules)) if self._slack(index) < 0}
        return over if self._allowance_left() < 0 else over - self.soft

    def missing(self, index: int) -> int:
        """How many more items a rule needs."""
        return max(self.rules[index].least - self.loads[index], 0)

    def is_complete(self) -> bool:
        """Whether every rule holds."""
        return not any(map(self.missing, range(len(self.rules)))) and not self.overfull()

    def _slack(self, index: int) -> int:
        return self.rules[index].most - self.loads[index]

    def _allowance_left(self) -> int:
        return self.allowance + sum(min(self._slack(index), 0) for index in self.soft)
