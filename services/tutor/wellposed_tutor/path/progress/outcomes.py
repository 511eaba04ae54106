"""How a tenant's learners fare. The database does all the counting, and atom.proto defines it."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Subquery, and_, case, exists, func, select

from wellposed.v1 import atom_pb2 as pb
from wellposed_runtime import caller, clock
from wellposed_tutor.path import atoms
from wellposed_tutor.path.progress.rules import Way
from wellposed_tutor.path.progress.tables import active_minutes, progress
from wellposed_tutor.people.tables import learners
from wellposed_tutor.records.tables import observations


def of_tenant(connection: Connection, since: int, until: int) -> pb.PathOutcomes:
    """For the learners who were first active from `since` and before `until`."""
    first = func.min(active_minutes.c.time)
    cohort = (
        select(active_minutes.c.learner_id, first.label("first"), func.count().label("minutes"))
        .join(learners)
        .where(learners.c.tenant == caller.tenant())
        .group_by(active_minutes.c.learner_id)
        .having(first >= since, first < until)
        .subquery()
    )
    count, minutes = connection.execute(select(func.count(), func.sum(cohort.c.minutes))).one()
    return pb.PathOutcomes(
        learner_count=count,
        atom_completion=_atom_completion(connection, cohort),
        path_completion=_path_completion(connection, cohort),
        later_unaided_accuracy=_later_accuracy(connection, cohort),
        day_one_return=_returned(connection, cohort, 1),
        day_seven_return=_returned(connection, cohort, 7),
        active_minutes=int(minutes or 0),
        minutes_per_learner=int(minutes) / count if count else None,
    )


def _atom_completion(connection: Connection, cohort: Subquery) -> pb.OutcomeRate:
    return _rate(
        connection,
        progress.c.master_time.is_not(None),
        progress.c.learner_id == cohort.c.learner_id,
        progress.c.begin_time.is_not(None),
        progress.c.way.is_distinct_from(Way.DIAGNOSIS.value),
    )


def _path_completion(connection: Connection, cohort: Subquery) -> pb.OutcomeRate:
    ids = [atom.id for atom in atoms.load()]
    mastered = select(func.count(progress.c.master_time)).where(
        progress.c.learner_id == cohort.c.learner_id, progress.c.atom.in_(ids)
    )
    everyone = cohort.c.learner_id.is_not(None)
    return _rate(connection, mastered.scalar_subquery() == len(ids), everyone)


def _later_accuracy(connection: Connection, cohort: Subquery) -> pb.OutcomeRate:
    atom_of = {schema: atom.id for atom in atoms.load() for schema in atom.schemas}
    return _rate(
        connection,
        and_(observations.c.correct, observations.c.hints == 0),
        observations.c.learner_id == cohort.c.learner_id,
        progress.c.learner_id == observations.c.learner_id,
        progress.c.atom == case(atom_of, value=observations.c.schema_name),
        observations.c.time >= progress.c.master_time + clock.DAY,
    )


def _returned(connection: Connection, cohort: Subquery, day: int) -> pb.OutcomeRate:
    start, end = (cohort.c.first + days * clock.DAY for days in (day, day + 1))
    came = exists().where(
        active_minutes.c.learner_id == cohort.c.learner_id,
        active_minutes.c.time >= start,
        active_minutes.c.time < end,
    )
    return _rate(connection, came, end <= clock.now())


def _rate(
    connection: Connection, success: ColumnElement[Any], *among: ColumnElement[Any]
) -> pb.OutcomeRate:
    query = select(func.count(case((success, 1))), func.count()).where(*among)
    count, total = connection.execute(query).one()
    return pb.OutcomeRate(count=count, total=total, rate=count / total if total else None)
