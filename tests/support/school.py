"""A class of learners, with shorthand for what their teacher and they do."""

import functools
import time
import uuid

from google.protobuf.timestamp_pb2 import Timestamp

from wellposed.v1 import assignment_pb2, class_set_pb2, hint_pb2, people_pb2, quiz_pb2
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.paper_pb2 import Quotas

FILL, CHOICE, JUDGE = pb.QUESTION_KIND_FILL, pb.QUESTION_KIND_CHOICE, pb.QUESTION_KIND_JUDGE
HOMEWORK, TEST = pb.WORK_MODE_HOMEWORK, pb.WORK_MODE_TEST
AT_ONCE, AFTER_DUE = pb.REVIEW_POLICY_AFTER_SUBMISSION, pb.REVIEW_POLICY_AFTER_DUE

# Each answer has five digits that no statement holds, so a search for it finds only a leak.
SCHEMA = """\
schema "large_roots"
family linear
title "Large roots"
answer { r: int in [70001, 70030] }
param {
  a: in {3, 7}
  b: 11
  c: a * r + b
}
statement "{a}x + {b} = {c}"
ask "Solve {statement}"
ask zh "解方程：{statement}"
tags { "telling-tag": when r > 0 }
difficulty { "a telling reason": +1 when r > 0 }
"""


def in_seconds(seconds):
    return Timestamp(seconds=int(time.time() + seconds))


def words(spans):
    return " ".join("".join(span.text for span in spans).split())


def right(question):
    """The right response to a question of SCHEMA's, as the teacher has it."""
    if question.HasField("key"):
        return question.key
    return pb.LearnerResponse(question=question.shown.number, text=question.item.answers[0])


def slipped(question):
    """What comes of moving the constant across without changing its sign."""
    ax, _, b, _, c = question.item.statement.split()
    return pb.LearnerResponse(question=question.shown.number, text=f"{int(c) + int(b)}/{ax[:-1]}")


class School:
    """Its ids are its own, since the embedded services have one tenant for all tests."""

    def __init__(self, client):
        self.client = client
        self.name = f"classes/{uuid.uuid4().hex}"
        self.members = []

    @functools.cached_property
    def pool(self):
        return self.client.generate(SCHEMA).pool

    def learner(self, **profile):
        """Someone who is not in the class."""
        learner = Learner(self.client, uuid.uuid4().hex)
        message = people_pb2.Learner(name=learner.name, **profile)
        self.client.people.SaveLearners(people_pb2.SaveLearnersRequest(learners=[message]))
        return learner

    def join(self, **profile):
        self.seat([*self.members, self.learner(**profile)])
        return self.members[-1]

    def seat(self, members):
        self.members = members
        message = people_pb2.Class(name=self.name, learners=[each.name for each in members])
        self.client.people.SaveClasses(people_pb2.SaveClassesRequest(classes=[message]))

    def paper(self, count=3, **options):
        return self.client.assemble([self.pool], count=count, **options)

    def draft(self, paper=None, **fields):
        request = quiz_pb2.CreateQuizRequest(paper=(paper or self.paper()).name, **fields)
        return self.client.quizzes.CreateQuiz(request).quiz

    def quiz(self, paper=None, **fields):
        request = quiz_pb2.PublishQuizRequest(name=self.draft(paper, **fields).name)
        return self.client.quizzes.PublishQuiz(request).quiz

    def class_set(self, learners):
        request = class_set_pb2.CreateClassSetRequest(
            pools=[self.pool],
            quotas=Quotas(count=3),
            pupils=[class_set_pb2.Pupil(pupil=each.name) for each in learners],
        )
        return self.client.class_sets.CreateClassSet(request).class_set

    def assign(self, work, mode=HOMEWORK, **fields):
        fields["quiz" if work.name.startswith("quizzes/") else "class_set"] = work.name
        request = assignment_pb2.CreateAssignmentRequest(
            school_class=self.name, mode=mode, **fields
        )
        return self.client.assignments.CreateAssignment(request).assignment

    def change(self, assignment, **fields):
        request = assignment_pb2.UpdateAssignmentRequest(name=assignment.name, **fields)
        return self.client.assignments.UpdateAssignment(request).assignment

    def sync(self, assignment, **fields):
        request = assignment_pb2.SyncAssignmentRequest(name=assignment.name, **fields)
        return self.client.assignments.SyncAssignment(request)

    def summary(self, assignment):
        request = assignment_pb2.GetAssignmentSummaryRequest(name=assignment.name)
        return self.client.assignments.GetAssignmentSummary(request)

    def report(self, attempt):
        request = quiz_pb2.GetAttemptReportRequest(attempt=attempt.name)
        return self.client.quizzes.GetAttemptReport(request).report


class Learner:
    def __init__(self, client, subject):
        self.subject, self.name = subject, f"learners/{subject}"
        self._client, self._stub = client, client.attempts
        self._as = {"metadata": [("wellposed-act-as", f"learner/{subject}")]}

    def list(self, **fields):
        return self._stub.ListAttempts(pb.ListAttemptsRequest(**fields), **self._as)

    def start(self, source):
        request = pb.StartAttemptRequest(source=source.name)
        return self._stub.StartAttempt(request, **self._as).attempt

    def get(self, attempt):
        return self._stub.GetAttempt(pb.GetAttemptRequest(name=attempt.name), **self._as).attempt

    def save(self, attempt, *responses):
        request = pb.SaveResponsesRequest(attempt=attempt.name, responses=responses)
        return self._stub.SaveResponses(request, **self._as).attempt

    def type(self, attempt, *texts):
        numbered = enumerate(texts, 1)
        return self.save(attempt, *(pb.LearnerResponse(question=n, text=t) for n, t in numbered))

    def submit(self, attempt, request_id=""):
        request = pb.SubmitAttemptRequest(name=attempt.name, request_id=request_id)
        return self._stub.SubmitAttempt(request, **self._as).attempt

    def review(self, attempt):
        return self._stub.GetReview(pb.GetReviewRequest(attempt=attempt.name), **self._as).review

    def question(self, attempt, number):
        named = hint_pb2.OpenDialogueRequest.Question(attempt=attempt.name, number=number)
        return hint_pb2.OpenDialogueRequest(question=named)

    def converse(self, problem):
        return self._client.converse(problem, **self._as)

    def talk(self, problem, *texts):
        """The dialogue after these turns, and their replies."""
        with self.converse(problem) as conversation:
            replies = [conversation.say(text) for text in texts]
            return conversation.dialogue, replies

    def do(self, source, *responses):
        return self.submit(self.save(self.start(source), *responses))
