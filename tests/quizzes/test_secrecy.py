"""Nothing that a learner can receive holds a key, an explanation or a verdict before its time.

The methods come from the access policy, so one that is opened to learners fails here until it is
given requests to try.
"""

import asyncio
import importlib
import pkgutil
import re

import grpc
import nats
import pytest
from google.protobuf import descriptor_pool, message_factory

import wellposed.v1
from support import tokens
from support.school import AT_ONCE, CHOICE, FILL, JUDGE, TEST, slipped
from wellposed.client import Unreachable
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1 import (
    child_pb2,
    diagnosis_pb2,
    hint_pb2,
    interest_pb2,
    lesson_pb2,
    path_pb2,
    practice_pb2,
    teach_back_pb2,
)
from wellposed.v1.events_pb2 import AttemptSubmitted
from wellposed_runtime import caller
from wellposed_runtime.access.policy import ALLOWED
from wellposed_runtime.errors import Unavailable
from wellposed_tutor.guard import outlet
from wellposed_tutor.quizzes.attempt_servicer import Attempts

LEARNERS_METHODS = [path for path, roles in ALLOWED.items() if caller.Role.LEARNER in roles]
FORBIDDEN = re.compile(
    r"(^|_)(answers?|keys?|solutions?|tags?|reasons?|fingerprints?|certificates?|seeds?|levels?"
    r"|correct|verdicts?|mistakes?|outcome|steps|is_true|item)($|_)"
)
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def requests_to_try(attempt, quiz):
    """For each method, sound and unsound requests that leave the attempt unsubmitted."""
    said = pb.LearnerResponse

    def save(*responses):
        return pb.SaveResponsesRequest(attempt=attempt.name, responses=responses)

    service = "/wellposed.v1.AttemptService/"
    diagnoses = "/wellposed.v1.DiagnosisService/"
    hints = "/wellposed.v1.HintService/"
    child = "/wellposed.v1.ChildService/"
    question = hint_pb2.OpenDialogueRequest(question={"attempt": attempt.name, "number": 1})
    retyped = hint_pb2.OpenDialogueRequest(statement=quiz.questions[0].item.statement)
    return {
        "/wellposed.v1.PathService/GetMap": [path_pb2.GetMapRequest()],
        "/wellposed.v1.PracticeService/GetPractice": [
            practice_pb2.GetPracticeRequest(atom=f"atoms/{atom}")
            for atom in ("one-step-add", "two-step")
        ],
        "/wellposed.v1.PracticeService/SkipPracticeProblem": [
            practice_pb2.SkipPracticeProblemRequest(problem="practiceProblems/1")
        ],
        "/wellposed.v1.InterestService/GetInterests": [interest_pb2.GetInterestsRequest()],
        "/wellposed.v1.InterestService/SetInterests": [
            interest_pb2.SetInterestsRequest(chosen=[name])
            for name in ("interests/football", "interests/none")
        ],
        diagnoses + "StartDiagnosis": [diagnosis_pb2.StartDiagnosisRequest()],
        diagnoses + "GetDiagnosis": [diagnosis_pb2.GetDiagnosisRequest()],
        diagnoses + "AnswerDiagnosis": [
            diagnosis_pb2.AnswerDiagnosisRequest(diagnosis="diagnoses/1", question=1, text="5")
        ],
        # In English, a lesson's own examples say "Subtract", which is how a key is spotted.
        "/wellposed.v1.LessonService/GetLesson": [
            lesson_pb2.GetLessonRequest(atom=f"atoms/{atom}", language="zh")
            for atom in ("one-step-add", "two-step")
        ],
        "/wellposed.v1.LessonService/GetLessonVideo": [
            lesson_pb2.GetLessonVideoRequest(atom="atoms/one-step-add")
        ],
        child + "GetParentAccess": [child_pb2.GetParentAccessRequest()],
        child + "UpdateParentAccess": [child_pb2.UpdateParentAccessRequest(shared=[1, 3, 4])],
        child + "PreviewDashboard": [child_pb2.PreviewDashboardRequest()],
        child + "ListUnreadNotes": [child_pb2.ListUnreadNotesRequest()],
        child + "MarkNotesRead": [child_pb2.MarkNotesReadRequest(names=[attempt.name])],
        # A whole export holds the learner's own responses, so it has a test of its own.
        child + "ExportOwnData": [child_pb2.ExportOwnDataRequest(page_token=attempt.name)],
        hints + "OpenDialogue": [question, retyped],
        hints + "Converse": [hint_pb2.ConverseRequest(open=question)],
        hints + "TakeTurn": [hint_pb2.TakeTurnRequest(dialogue="dialogues/1", text="answer?")],
        "/wellposed.v1.TeachBackService/OpenTeachBack": [
            teach_back_pb2.OpenTeachBackRequest(atom="atoms/one-step-add")
        ],
        "/wellposed.v1.TeachBackService/TellClassmate": [
            # Working is set aside if it resembles open practice, which each learner draws for
            # themselves. A bare x resembles all of this atom's, so the draw makes no difference.
            teach_back_pb2.TellClassmateRequest(
                atom="atoms/one-step-add", text=f"{retyped.statement}, so x + 1 = 6, so x = 5"
            )
        ],
        service + "ListAttempts": [pb.ListAttemptsRequest()],
        service + "GetAttempt": [pb.GetAttemptRequest(name=attempt.name)],
        service + "GetReview": [pb.GetReviewRequest(attempt=attempt.name)],
        service + "SaveResponses": [
            save(said(question=1, option=1)),
            save(said(question=9, text="1")),
            *(save(said(question=4, text=text)) for text in ("5", "x > 1", "1/0", "3 +")),
        ],
        # The last save was unclear, so this is refused.
        service + "SubmitAttempt": [pb.SubmitAttemptRequest(name=attempt.name)],
        service + "StartAttempt": [
            pb.StartAttemptRequest(source=source) for source in (quiz.name, attempt.source)
        ],
    }


def descriptor_of(path):
    for module in pkgutil.iter_modules(wellposed.v1.__path__):
        if module.name.endswith("_pb2"):
            importlib.import_module(f"wellposed.v1.{module.name}")
    return descriptor_pool.Default().FindMethodByName(path[1:].replace("/", "."))


def fields_within(message, but=()):
    """The fields of a type, and of every type that can be reached from it."""
    seen, waiting = set(but), [message]
    while waiting:
        if (current := waiting.pop()).name not in seen:
            seen.add(current.name)
            yield from current.fields
            waiting += [field.message_type for field in current.fields if field.message_type]


@pytest.fixture
def raw(shared_cluster, tenant):
    """Calls with a learner's own token, and gives the response's bytes and all the rest."""

    def call(learner, path, request):
        token = tokens.mint(tenant, "learner", sub=learner.subject)
        replies = channel.stream_stream(path)(
            iter([request.SerializeToString()]), 30, [("authorization", f"Bearer {token}")]
        )
        try:
            body = b"".join(replies)
        except grpc.RpcError:
            body = b""
        headers = [*replies.initial_metadata(), *replies.trailing_metadata()]
        rest = [str(replies.code()), replies.details(), *(p for pair in headers for p in pair)]
        return body, b"\n".join(p if isinstance(p, bytes) else p.encode() for p in rest)

    with grpc.insecure_channel(shared_cluster.addresses.tutor) as channel:
        yield call


def probe(raw, learner, attempt, quiz):
    requests = requests_to_try(attempt, quiz)
    assert requests.keys() == set(LEARNERS_METHODS)
    return [(path, *raw(learner, path, each)) for path in requests for each in requests[path]]


async def events_until_submission(cluster, tenant):
    connection = await nats.connect(cluster.environment["WELLPOSED_NATS_URL"])
    try:
        stream = await connection.jetstream().subscribe(f"wellposed.events.{tenant}.*")
        found = [await stream.next_msg(30)]
        while not found[-1].subject.endswith(".attempt_submitted"):
            found.append(await stream.next_msg(30))
        return found
    finally:
        await connection.close()


@pytest.mark.parametrize("path", LEARNERS_METHODS)
def test_no_type_that_a_learner_can_receive_has_a_field_for_a_secret(path):
    released = ["ReleasedReview"] if path.endswith("/GetReview") else []
    fields = fields_within(descriptor_of(path).output_type, but=released)
    assert [field.full_name for field in fields if FORBIDDEN.search(field.name)] == []


def test_that_check_finds_the_secrets_in_an_authors_types():
    output = descriptor_of("/wellposed.v1.QuizService/GetQuiz").output_type
    found = {field.name for field in fields_within(output) if FORBIDDEN.search(field.name)}
    assert found >= {"answers", "tags", "reasons", "fingerprint", "certificate", "key"}


def test_the_learners_contract_imports_none_of_the_others():
    assert [file.package for file in pb.DESCRIPTOR.dependencies] == ["google.protobuf"]


def test_no_byte_gives_a_key_away_until_the_review(cluster_school, raw, shared_cluster, tenant):
    school, learner = cluster_school, cluster_school.join()
    quiz = school.quiz(school.paper(4, seed=987654321), review_policy=AT_ONCE)
    assignment = school.assign(quiz, TEST)
    items = [question.item for question in quiz.questions]
    secrets = {"987654321", "moved-without", "equal", "Subtract", quiz.paper}
    for item in items:
        secrets |= {*item.answers, *item.tags, *item.reasons, item.id, item.fingerprint}
        secrets.add(item.certificate.normal_form)

    def found_in(*parts):
        return {secret for secret in secrets if any(secret.encode() in part for part in parts)}

    [attempt] = learner.list().attempts
    seen = probe(raw, learner, attempt, quiz)
    learner.type(
        attempt, items[0].answers[0].translate(FULL_WIDTH), slipped(quiz.questions[1]).text
    )
    seen += probe(raw, learner, attempt, quiz)
    assert items[0].statement.encode() in seen[-1][1]
    assert found_in(*(part for _, *parts in seen for part in parts)) == set()

    learner.save(attempt, pb.LearnerResponse(question=4))
    done = learner.submit(attempt)
    events = asyncio.run(events_until_submission(shared_cluster, tenant))
    assert found_in(done.SerializeToString(), events[-1].data) == set()
    assert found_in(*(event.data for event in events)) == {quiz.paper}
    event = AttemptSubmitted.FromString(events[-1].data)
    assert (event.attempt, event.learner, event.source) == (
        done.name,
        learner.name,
        assignment.name,
    )
    assert (event.score, event.question_count) == (1, 4)

    path = "/wellposed.v1.AttemptService/GetReview"
    review = raw(learner, path, pb.GetReviewRequest(attempt=attempt.name))
    assert found_in(*review) == {"moved-without", "Subtract", *(i.answers[0] for i in items)}


def masked(path, body, rest, attempt):
    """Without what differs between any two learners: names, times and their own responses."""

    def mask(message):
        for field, value in message.ListFields():
            if field.name in ("name", "start_time", "submit_time", "response"):
                message.ClearField(field.name)
            elif field.full_name == "wellposed.v1.Diagnosis.question":
                value.ClearField("prompt")  # Each learner draws their own.
            elif field.full_name == "wellposed.v1.Practice.problem":
                message.ClearField("problem")  # Likewise.
            elif field.message_type:
                for inner in value if field.is_repeated else [value]:
                    mask(inner)

    message = message_factory.GetMessageClass(descriptor_of(path).output_type).FromString(body)
    mask(message)
    return message.SerializeToString(deterministic=True), rest.replace(attempt.name.encode(), b"")


def test_right_and_wrong_responses_cannot_be_told_apart_but_by_the_score(cluster_school, raw):
    school = cluster_school
    learners = [school.join(), school.join()]
    quiz = school.quiz(school.paper(4), kinds=[FILL, CHOICE, JUDGE, FILL])
    assignment = school.assign(quiz)
    typed, choice, judge, _ = quiz.questions
    said = pb.LearnerResponse
    # Each has one right, so even their scores are equal.
    wrong_pick = said(question=2, option=choice.key.option % 4 + 1)
    wrong_claim = said(question=3, agrees=not judge.key.agrees)
    sheets = [
        [said(question=1, text=typed.item.answers[0]), wrong_pick, wrong_claim],
        [slipped(typed), choice.key, wrong_claim],
    ]
    traces = []
    for learner, responses in zip(learners, sheets, strict=True):
        attempt = learner.start(assignment)
        path = "/wellposed.v1.AttemptService/SaveResponses"
        request = pb.SaveResponsesRequest(attempt=attempt.name, responses=responses)
        seen = [(path, *raw(learner, path, request)), *probe(raw, learner, attempt, quiz)]
        learner.save(attempt, said(question=4))
        assert learner.submit(attempt).score == 1
        seen += probe(raw, learner, attempt, quiz)
        traces.append([masked(*each, attempt) for each in seen])
    assert traces[0] == traces[1]


@pytest.mark.parametrize("stub", ["ledgers.AddEntries", "ledgers.CreateLedger", "algebra.Explain"])
async def test_no_review_is_shown_if_a_peer_fails_and_its_words_are_not_passed_on(
    cluster_school, database, peers, tenant, stub
):
    async def away(_):
        raise Unreachable("assembler", "the key is 70001")

    learner = cluster_school.learner()
    done = learner.do(cluster_school.quiz(review_policy=AT_ONCE))
    service, method = stub.split(".")
    setattr(getattr(peers, service), method, away)
    caller.current.set(caller.Caller(tenant, learner.subject, caller.Role.LEARNER))
    with pytest.raises(Unavailable) as caught, outlet.in_our_own_words():
        await Attempts(database, peers).GetReview(pb.GetReviewRequest(attempt=done.name), None)
    assert caught.value.reason == "PEER_UNAVAILABLE" and "70001" not in str(caught.value)
