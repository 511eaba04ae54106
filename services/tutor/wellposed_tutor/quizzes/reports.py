"""What a teacher sees of attempts: one by one, by question, and by mistake."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select

from wellposed.v1 import quiz_pb2 as pb
from wellposed.v1.assignment_pb2 import GetAssignmentSummaryResponse
from wellposed.v1.attempt_pb2 import ATTEMPT_STATE_SUBMITTED
from wellposed_runtime import clock, paging
from wellposed_tutor.people.tables import learners
from wellposed_tutor.quizzes import assignment_store, attempt_store, learner_view, quiz_store
from wellposed_tutor.quizzes.attempt_rules import Head
from wellposed_tutor.quizzes.marking import BLANK
from wellposed_tutor.quizzes.tables import attempts, slots
from wellposed_tutor.records.observation import furthest

_WITH_LEARNERS = attempt_store.HEADS.add_columns(
    attempts.c.create_time, learners.c.name.label("learner")
).join(learners)


def of_attempt(connection: Connection, name: str) -> pb.AttemptReport:
    work = attempt_store.anyones(connection, name)
    report = _report(work.head, work.learner.name, [(s.hints, s.stage) for s in work.slots])
    for slot in work.slots:
        line = report.questions.add(
            question=slot.question,
            response=slot.response,
            hints=slot.hints,
            furthest_stage=slot.stage,
        )
        if mark := slot.mark:
            line.correct, line.outcome, line.mistake = mark.correct, mark.outcome, mark.mistake
    return report


def of_quiz(connection: Connection, name: str) -> pb.MarkSummary:
    return _summary(connection, attempts.c.quiz_id == quiz_store.find(connection, name).id)


def page_of_quiz(
    connection: Connection, request: pb.ListAttemptReportsRequest
) -> pb.ListAttemptReportsResponse:
    query = _WITH_LEARNERS.where(attempts.c.quiz_id == quiz_store.find(connection, request.quiz).id)
    rows, token = paging.page(connection, query, attempt_store.BY_AGE, request)
    return pb.ListAttemptReportsResponse(reports=_reports(connection, rows), next_page_token=token)


def of_assignment(connection: Connection, name: str) -> GetAssignmentSummaryResponse:
    stored = assignment_store.find(connection, name)
    theirs = attempts.c.assignment_id == stored.id
    rows = sorted(connection.execute(_WITH_LEARNERS.where(theirs)), key=lambda row: row.learner)
    return GetAssignmentSummaryResponse(
        assignment=stored.message,
        reports=_reports(connection, rows),
        summary=_summary(connection, theirs),
        left_out=assignment_store.left_out(connection, stored),
    )


def _reports(
    connection: Connection, rows: Sequence[Row[*tuple[Any, ...]]]
) -> list[pb.AttemptReport]:
    query = select(slots.c.attempt_id, slots.c.hints, slots.c.stage).where(
        slots.c.attempt_id.in_([row.id for row in rows]),
        (slots.c.hints > 0) | (slots.c.stage != ""),
    )
    helps = defaultdict(list)
    for attempt_id, hints, stage in connection.execute(query):
        helps[attempt_id].append((hints, stage))
    return [_report(attempt_store.head_of(row), row.learner, helps[row.id]) for row in rows]


def _report(head: Head, learner: str, helps: Sequence[tuple[int, str]]) -> pb.AttemptReport:
    return pb.AttemptReport(
        attempt=learner_view.outline(head, clock.now()),
        learner=learner,
        hints=sum(hints for hints, _ in helps),
        furthest_stage=furthest(stage for _, stage in helps),
        automatic=bool(head.automatic),
    )


def _summary(connection: Connection, which: ColumnElement[bool]) -> pb.MarkSummary:
    submitted = which & (attempts.c.state == ATTEMPT_STATE_SUBMITTED)
    totals = select(func.count(), func.avg(attempts.c.score)).where(submitted)
    count, mean = connection.execute(totals).one()
    summary = pb.MarkSummary(submitted=count, mean_score=float(mean or 0))
    marked = select().select_from(slots.join(attempts)).where(submitted)
    blank = slots.c.outcome == BLANK
    counted = {
        "right": slots.c.correct,
        "wrong": ~slots.c.correct & ~blank,
        "blank": blank,
        "helped": slots.c.hints > 0,
    }
    by_question = marked.add_columns(
        slots.c.number, *(func.count().filter(test).label(name) for name, test in counted.items())
    )
    mistakes = marked.where(slots.c.mistake != "").add_columns(
        slots.c.mistake, func.count(), func.count(attempts.c.learner_id.distinct())
    )
    mistakes = mistakes.group_by(slots.c.mistake).order_by(func.count().desc(), slots.c.mistake)
    for mistake, responses, makers in connection.execute(mistakes):
        summary.mistakes.add(mistake=mistake, responses=responses, learners=makers)
    of_question = defaultdict(list)
    per_question = mistakes.add_columns(slots.c.number).group_by(slots.c.number)
    for mistake, responses, makers, number in connection.execute(per_question):
        of_question[number].append(
            pb.MistakeCount(mistake=mistake, responses=responses, learners=makers)
        )
    for row in connection.execute(by_question.group_by(slots.c.number).order_by(slots.c.number)):
        summary.questions.add(**row._asdict(), mistakes=of_question[row.number])
    return summary
