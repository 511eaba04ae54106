"""Take a class from a schema to marked homework, on a running `wellposed serve`.

This is a school's backend, with an admin's token if the server needs one. It acts for each pupil.
"""

import os
from datetime import UTC, datetime, timedelta
from fractions import Fraction

from google.protobuf.timestamp_pb2 import Timestamp

from wellposed.client import Addresses, Client
from wellposed.v1 import assignment_pb2, attempt_pb2, class_set_pb2, people_pb2
from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed.v1.paper_pb2 import Quotas

CLASS = "classes/7b"
PUPILS = {"ada": "Ada", "ben": "Ben", "chen": "Chen"}
SCHEMA = """
schema "week_one"
family linear
title "Two-step equations"
answer { r: int in [2, 12] }
param {
  a: int in [2, 9]
  b: int in [1, 9]
  c: a * r + b
}
statement "{a}x + {b} = {c}"
ask "Solve {statement}"
"""


def set_homework(client: Client) -> str:
    """Enrol the class, and give each pupil a sheet of problems that they have never met."""
    enrolment = people_pb2.SaveLearnersRequest()
    for key, name in PUPILS.items():
        enrolment.learners.add(name=f"learners/{key}", display_name=name)
    learners = client.people.SaveLearners(enrolment).learners
    school_class = people_pb2.Class(name=CLASS, learners=[learner.name for learner in learners])
    client.people.SaveClasses(people_pb2.SaveClassesRequest(classes=[school_class]))

    sheets = class_set_pb2.CreateClassSetRequest(
        pools=[client.generate(SCHEMA).pool], quotas=Quotas(count=4)
    )
    for learner in learners:
        sheets.pupils.add(pupil=learner.name, ledgers=[LedgerUse(name=learner.ledger)])
    class_set = client.class_sets.CreateClassSet(sheets).class_set

    next_week = datetime.now(UTC) + timedelta(days=7)
    homework = assignment_pb2.CreateAssignmentRequest(
        school_class=CLASS,
        class_set=class_set.name,
        mode=attempt_pb2.WORK_MODE_HOMEWORK,
        due_time=Timestamp(seconds=int(next_week.timestamp())),
        review_policy=attempt_pb2.REVIEW_POLICY_AFTER_SUBMISSION,
    )
    return client.assignments.CreateAssignment(homework).assignment.name


def do_homework(client: Client, assignment: str, pupil: str, slips: int) -> None:
    """Play a pupil, who moves a term without changing its sign in the first few questions."""
    as_pupil = (("wellposed-act-as", f"learner/{pupil}"),)
    start = attempt_pb2.StartAttemptRequest(source=assignment)
    attempt = client.attempts.StartAttempt(start, metadata=as_pupil).attempt

    save = attempt_pb2.SaveResponsesRequest(attempt=attempt.name)
    for question in attempt.questions:
        [statement] = [span.text for span in question.prompt if span.mathml]
        ax, _, b, _, c = statement.split()
        moved = int(c) + int(b) if question.number <= slips else int(c) - int(b)
        save.responses.add(question=question.number, text=f"x = {Fraction(moved, int(ax[:-1]))}")
    client.attempts.SaveResponses(save, metadata=as_pupil)

    submit = attempt_pb2.SubmitAttemptRequest(name=attempt.name)
    client.attempts.SubmitAttempt(submit, metadata=as_pupil)

    ask = attempt_pb2.GetReviewRequest(attempt=attempt.name)
    review = client.attempts.GetReview(ask, metadata=as_pupil).review
    for question, marked in zip(attempt.questions, review.questions, strict=True):
        if not marked.correct:
            print(f"{PUPILS[pupil]} reviews: {''.join(span.text for span in question.prompt)}")
            for step in marked.steps:
                move, line = ("".join(s.text for s in part) for part in (step.move, step.line))
                print(f"  {move}: {line}")


def report(client: Client, assignment: str) -> None:
    ask = assignment_pb2.GetAssignmentSummaryRequest(name=assignment)
    found = client.assignments.GetAssignmentSummary(ask)
    for each in found.reports:
        done = each.attempt.state == attempt_pb2.ATTEMPT_STATE_SUBMITTED
        score = f"{each.attempt.score} of {each.attempt.question_count}"
        print(f"{each.learner}: {score if done else 'not finished'}")
    for mistake in found.summary.mistakes:
        print(f"{mistake.mistake}: {mistake.responses} times")


server = os.environ.get("WELLPOSED_SERVER", "localhost:50051")
addresses = Addresses(
    *(os.environ.get(f"WELLPOSED_{name.upper()}_ADDRESS", server) for name in vars(Addresses()))
)
with Client(addresses, token=os.environ.get("WELLPOSED_TOKEN")) as connected:
    name = set_homework(connected)
    do_homework(connected, name, "ada", slips=0)
    do_homework(connected, name, "ben", slips=2)
    report(connected, name)
