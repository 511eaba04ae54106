"""Quotas, shares, slots and caps in one form: so many items from these groups together."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from wellposed_assembler.selection.values import Cap, Group, Slot, Source


class Kind(Enum):
    """What a rule stands for."""

    COUNT = auto()
    LEVEL = auto()
    SHARE = auto()
    TWINS = auto()
    CELL = auto()
    HARD_CAP = auto()
    SOFT_CAP = auto()


@dataclass(frozen=True)
class Rule:
    """From `least` to `most` items come from the groups whose indexes are in `members`.

    The other fields are for reports. `name` is a share's schema, a cap's tag or the twins' family.
    """

    kind: Kind
    members: tuple[int, ...]
    least: int
    most: int
    name: str = ""
    level: int = 0
    tags: tuple[str, ...] = ()
    slots: tuple[int, ...] = ()


def quota_rules(
    sources: Sequence[Source],
    groups: Sequence[Group],
    quotas: int | Mapping[int, int],
    caps: Sequence[Cap],
) -> list[Rule]:
    """The rules of a paper. A group of a level that is not wanted is a member of none."""
    if isinstance(quotas, int):
        total = quotas
        rules = [Rule(Kind.COUNT, tuple(range(len(groups))), total, total)]
    else:
        total = sum(quotas.values())
        rules = [
            Rule(Kind.LEVEL, _where(g.level == level for g in groups), count, count, level=level)
            for level, count in sorted(quotas.items())
            if count
        ]
    wanted = sorted(member for rule in rules for member in rule.members)
    if len(sources) > 1:
        share, odd = divmod(total, len(sources))
        for index, source in enumerate(sources):
            members = tuple(i for i in wanted if groups[i].source == index)
            rules.append(Rule(Kind.SHARE, members, share, share + bool(odd), source.schema_name))
    for cap in sorted(caps, key=lambda cap: cap.tag):
        members = tuple(i for i in wanted if cap.tag in groups[i].tags)
        kind = Kind.SOFT_CAP if cap.soft else Kind.HARD_CAP
        rules.append(Rule(kind, members, 0, cap.limit, cap.tag))
    return rules


def twin_rules(
    sources: Sequence[Source], groups: Sequence[Group], slots: Sequence[Slot]
) -> list[Rule]:
    """The rules of a parallel form: one for each set of alike slots, numbered from 1."""
    members: defaultdict[Slot, list[int]] = defaultdict(list)
    for index, group in enumerate(groups):
        members[_shape(sources[group.source].family, group.level, group.tags)].append(index)
    numbers: defaultdict[Slot, list[int]] = defaultdict(list)
    for number, slot in enumerate(slots, start=1):
        numbers[_shape(slot.family, slot.level, slot.tags)].append(number)
    return [
        Rule(
            Kind.TWINS,
            tuple(members[shape]),
            least=len(alike),
            most=len(alike),
            name=shape.family,
            level=shape.level,
            tags=shape.tags,
            slots=tuple(alike),
        )
        for shape, alike in numbers.items()
    ]


def ample_allowance(rules: Sequence[Rule]) -> int:
    """An excess that no paper can pass: no item counts against more soft caps than there are."""
    return sum(rule.least for rule in rules) * sum(rule.kind is Kind.SOFT_CAP for rule in rules)


def _shape(family: str, level: int, tags: Iterable[str]) -> Slot:
    # The original may be a file that someone has edited, with its tags in any order.
    return Slot(family, level, tuple(sorted(set(tags))))


def _where(flags: Iterable[bool]) -> tuple[int, ...]:
    return tuple(index for index, flag in enumerate(flags) if flag)
