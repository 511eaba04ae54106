"""Chooses a sheet for each pupil of a class, or says why there is no such set.

Pupils are known here by their numbers, from 0. A *cell* is the groups of one level and one source,
and the *outline* says how many items of each cell every sheet has.
"""

from wellposed_assembler.selection.sets.dealing import select_set
from wellposed_assembler.selection.sets.values import (
    ClassLookup,
    NoCommonOutline,
    NoSheetFor,
    Sharing,
    sharing_of,
)

__all__ = ["ClassLookup", "NoCommonOutline", "NoSheetFor", "Sharing", "select_set", "sharing_of"]
