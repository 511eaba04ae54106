"""Where each learner stands on the map, and how long they have spent."""

from wellposed_tutor.path.progress.activity import minutes, note_activity
from wellposed_tutor.path.progress.rules import AtomState, Needs, Status, Way, next_atom
from wellposed_tutor.path.progress.store import (
    begin,
    note_diagnosed,
    note_explained,
    require_unlocked,
    settle,
    settle_schemas,
    states,
)

__all__ = [
    "AtomState",
    "Needs",
    "Status",
    "Way",
    "begin",
    "minutes",
    "next_atom",
    "note_activity",
    "note_diagnosed",
    "note_explained",
    "require_unlocked",
    "settle",
    "settle_schemas",
    "states",
]
