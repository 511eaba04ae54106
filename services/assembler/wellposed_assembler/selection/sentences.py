"""Puts a gap into words for a teacher."""

from collections.abc import Iterable, Sequence

from wellposed_assembler.selection.rules import Kind, Rule
from wellposed_assembler.selection.values import Gap


def describe(gap: Gap, demands: Sequence[Rule], obstacles: Sequence[Rule], fit: int) -> str:
    """What is needed, what there is, and where it went. At most `fit` items can be used."""
    need = _need(demands, gap.needed)
    one_share = demands[0].kind is Kind.SHARE and len(demands) == 1
    holder = "its pool has" if one_share else "there are" if gap.in_pools > 1 else "there is"
    if gap.in_pools == fit:
        return f"{need}, but {holder} {f'only {fit}' if fit else 'none'}."

    least, most = ("at least ", "at most ") if gap.partly_counted else ("", "")
    losses = []
    if gap.taken_by_ledger:
        losses.append(f"the ledger excludes {least}{gap.taken_by_ledger}")
    if gap.taken_as_repeats:
        twins = demands[0].kind is Kind.TWINS
        where = "the original paper or an earlier schema" if twins else "an earlier schema"
        losses.append(f"{where} already has {least}{gap.taken_as_repeats}")
    left = gap.in_pools - gap.taken_by_ledger - gap.taken_as_repeats
    clauses = [f"{_listed(losses)}, which leaves {most}{left or 'none'}"] if losses else []
    if obstacles:
        usable = f"only {fit}" if fit else "none"
        clauses.append(f"{usable} of those can be used with {_listed(_limits(obstacles))}")
    return f"{need}. {holder.capitalize()} {gap.in_pools}, but {', and '.join(clauses)}."


def _need(demands: Sequence[Rule], needed: int) -> str:
    first = demands[0]
    items = _counted(needed, "item")
    if first.kind is Kind.COUNT:
        return f"The paper needs {items}"
    if first.kind is Kind.TWINS:
        tags = "no tags"
        if first.tags:
            tags = "tagged " + _listed(f'"{tag}"' for tag in first.tags)
        who = f"Item {first.slots[0]} needs"
        if needed > 1:
            who = f"Items {_listed(map(str, first.slots))} need"
        return f"{who} {_counted(needed, 'twin')} ({first.name}, level {first.level}, {tags})"
    if first.kind is Kind.LEVEL:
        if len(demands) == 1:
            return f"Level {first.level} needs {items}"
        return f"Levels {_listed(str(rule.level) for rule in demands)} need {items} between them"
    names = _listed(f'"{rule.name}"' for rule in demands)
    if len(demands) == 1:
        return f"Schema {names} needs {items} for its share"
    return f"Schemas {names} need {items} between them for their shares"


def _limits(obstacles: Sequence[Rule]) -> Iterable[str]:
    for rule in obstacles:
        if rule.kind is Kind.LEVEL:
            yield f"the quota of {rule.most} for level {rule.level}"
        elif rule.kind is Kind.SHARE:
            size = rule.most if rule.least in (0, rule.most) else f"{rule.least} or {rule.most}"
            yield f'a share of {size} for "{rule.name}"'
        elif rule.kind is Kind.COUNT:
            yield f"{_counted(rule.most, 'item')} in all"
    if caps := [
        f'{rule.most} on "{rule.name}"' for rule in obstacles if rule.kind is Kind.HARD_CAP
    ]:
        yield f"the {'cap' if len(caps) == 1 else 'caps'} of {_listed(caps)}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _listed(words: Iterable[str]) -> str:
    """Joins words as a sentence does.

    >>> _listed("abc"), _listed("a")
    ('a, b and c', 'a')
    """
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last
