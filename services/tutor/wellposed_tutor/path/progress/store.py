"""Progress in SQL. Mastery is recorded once, and never taken back.

Whatever may complete the rule first takes the atom's row. So of a last answer and an explanation
that commit at the same time, the later sees the earlier.
"""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, func, select

from wellposed.v1.events_pb2 import AtomMastered
from wellposed_runtime import clock, sql
from wellposed_runtime.errors import Refused
from wellposed_tutor.path import atoms
from wellposed_tutor.path.atoms import Atom
from wellposed_tutor.path.estimate import model_of
from wellposed_tutor.path.progress import rules
from wellposed_tutor.path.progress.rules import AtomState, Evidence, Milestones, Way
from wellposed_tutor.path.progress.tables import progress
from wellposed_tutor.people import store as people
from wellposed_tutor.records import store as records
from wellposed_tutor.storage import outbox

_KEY = ("learner_id", "atom")


def states(connection: Connection, learner_id: int) -> dict[str, AtomState]:
    """Every atom's, by its id, in teaching order."""
    return _states(connection, learner_id, atoms.load())


def require_unlocked(connection: Connection, learner_id: int, atom: Atom) -> None:
    if missing := rules.missing(atom, _stored(connection, learner_id)):
        names = [atoms.load()[each].name for each in missing]
        message = f"{atom.name} is locked: first master {' and '.join(names)}"
        raise Refused("ATOM_LOCKED", message, prerequisites=",".join(names))


def begin(connection: Connection, learner_id: int, atom: Atom) -> None:
    """The learner enters the atom, which must be unlocked. Entering again changes nothing."""
    require_unlocked(connection, learner_id, atom)
    _reach(connection, learner_id, atom, "begin_time")


def note_explained(connection: Connection, learner_id: int, atom: Atom) -> AtomState:
    """The learner's explanation has passed. This settles the atom too."""
    _reach(connection, learner_id, atom, "explain_time")
    return settle(connection, learner_id, atom)


def settle(connection: Connection, learner_id: int, atom: Atom) -> AtomState:
    """Apply the mastery rule. Call it in the transaction that adds to the learning record."""
    _reach(connection, learner_id, atom, "begin_time")
    state = _states(connection, learner_id, [atom])[atom.id]
    if state.mastered or state.needs:
        return state
    _master(connection, learner_id, atom, Way.PRACTICE)
    return _states(connection, learner_id, [atom])[atom.id]


def settle_schemas(connection: Connection, learner_id: int, schema_names: Collection[str]) -> None:
    """Settle the atoms that have these schemas, in the map's order so that nothing deadlocks."""
    for atom in atoms.load():
        if any(schema in schema_names for schema in atom.schemas):
            settle(connection, learner_id, atom)


def note_diagnosed(
    connection: Connection, learner_id: int, mastered: Collection[str], weak: Collection[str]
) -> None:
    """Record what a diagnosis found, as ids of atoms."""
    for atom in atoms.load():
        if atom.id in mastered or atom.id in weak:
            found = {"found_weak": atom.id in weak}
            row = sql.insert(connection, progress).values(learner_id=learner_id, atom=atom.id)
            connection.execute(
                row.values(found).on_conflict_do_update(index_elements=_KEY, set_=found)
            )
        if atom.id in mastered:
            _master(connection, learner_id, atom, Way.DIAGNOSIS)


def _states(
    connection: Connection, learner_id: int, wanted: Iterable[Atom]
) -> dict[str, AtomState]:
    stored, model = _stored(connection, learner_id), model_of(connection)
    evidence = Evidence(atoms.load(), records.of_learner(connection, learner_id))
    return {atom.id: rules.state(atom, stored, evidence, model) for atom in wanted}


def _stored(connection: Connection, learner_id: int) -> dict[str, Milestones]:
    return {
        row.atom: Milestones(
            row.begin_time,
            row.explain_time,
            row.master_time,
            row.way and Way(row.way),
            row.found_weak,
        )
        for row in connection.execute(select(progress).filter_by(learner_id=learner_id))
    }


def _reach(connection: Connection, learner_id: int, atom: Atom, milestone: str) -> None:
    """Set the milestone's time unless it has one, and hold the row."""
    now = clock.now()
    row = sql.insert(connection, progress).values(
        learner_id=learner_id, atom=atom.id, **{milestone: now}
    )
    first = {milestone: func.coalesce(progress.c[milestone], now)}
    connection.execute(row.on_conflict_do_update(index_elements=_KEY, set_=first))


def _master(connection: Connection, learner_id: int, atom: Atom, way: Way) -> None:
    change = progress.update().filter_by(learner_id=learner_id, atom=atom.id, master_time=None)
    if connection.execute(change.values(master_time=clock.now(), way=way.value)).rowcount:
        learner = people.learner_by_id(connection, learner_id).message.name
        event = AtomMastered(learner=learner, atom=atom.name, by_diagnosis=way is Way.DIAGNOSIS)
        outbox.add(connection, event)
