"""From a schema to its candidates. Everything here is pure, and the same in any process."""

from wellposed_generator.expansion.description import describe
from wellposed_generator.expansion.items import build, propose, values_of
from wellposed_generator.expansion.planning import Plan, first_candidates, plan

# Part of every pool's id. Raise it whenever the same schema would give other items: another
# sample, spelling, level, reason or tag.
REVISION: int = 2

__all__ = [
    "REVISION",
    "Plan",
    "build",
    "describe",
    "first_candidates",
    "plan",
    "propose",
    "values_of",
]
