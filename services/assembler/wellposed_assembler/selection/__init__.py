"""Chooses a paper's items from groups of alike items, or says why no paper exists.

It does no I/O: all that it learns of single items comes through a `Lookup`.
"""

from wellposed_assembler.selection.draw import select, select_twins
from wellposed_assembler.selection.values import (
    Cap,
    Gap,
    Group,
    Lookup,
    NoSuchPaper,
    Selection,
    SelectionTimeout,
    Slot,
    Source,
    Taken,
)

__all__ = [
    "Cap",
    "Gap",
    "Group",
    "Lookup",
    "NoSuchPaper",
    "Selection",
    "SelectionTimeout",
    "Slot",
    "Source",
    "Taken",
    "select",
    "select_twins",
]
