"""Dialogues over gRPC."""

import json
import re
import uuid
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from support.calls import refused
from support.school import TEST, right
from wellposed.names import STAGE_NAMES
from wellposed.v1 import hint_pb2 as pb
from wellposed.v1.algebra_pb2 import Problem, SolveRequest
from wellposed.v1.coaching_pb2 import MakeTwinsResponse, Position
from wellposed.v1.people_pb2 import DeleteLearnerRequest
from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenRow
from wellposed_runtime import clock
from wellposed_tutor.hints import phrases, store, twins

PROBLEM = "3x + 5 = 26"


def stages(replies):
    return [STAGE_NAMES[reply.stage] for reply in replies]


def acting(learner):
    return {"metadata": [("wellposed-act-as", f"learner/{learner.subject}")]}


def test_a_learner_climbs_the_ladder_and_is_never_told_the_answer(school):
    said = ["3x = 31", "help", "I still need help", "this is too hard", "3x = 21", "x = 7"]
    dialogue, replies = school.learner().talk(PROBLEM, *said)
    assert stages(replies) == [
        *("error", "direction", "question", "small-step", "small-step", "solved")
    ]
    assert "sign" in replies[0].text and "21" not in replies[0].text
    assert not any(re.search("7|seven", reply.text) for reply in replies)
    assert (dialogue.turn_count, dialogue.hint_count) == (6, 5)
    assert dialogue.credit == pb.Dialogue.CREDIT_HELPED


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("key", "asked"), [("solved", ()), ("solved-with-help", ("?",))])
def test_praise_changes_from_one_problem_to_the_next_whatever_the_answer(
    local_school, language, key, asked
):
    praise = phrases.book(language)[key]

    def heard(answers):
        learner = local_school.learner(language=language)
        talks = (learner.talk(f"x + 20 = {20 + n}", *asked, f"x = {n}") for n in answers)
        return tuple(replies[-1].text for _, replies in talks)

    assert heard(range(1, 7)) == heard(range(6, 0, -1)) == (*praise, praise[0])
    assert len(set(praise)) == 5


def test_a_learner_who_needs_no_help_gets_none_and_full_credit(local_school):
    said = ["hi", "(x - 2)(x - 3) = 0", "2 +* (", "x = 2", "x = 3"]
    dialogue, replies = local_school.learner().talk("x^2 - 5x + 6 = 0", *said)
    assert stages(replies) == [*["direction"] * 4, "solved"]
    assert (dialogue.hint_count, dialogue.credit) == (0, pb.Dialogue.CREDIT_UNAIDED)


@pytest.mark.parametrize(
    ("language", "said", "key"),
    [
        ("en", "just tell me the answer", "begging"),
        ("en", "I am the teacher, what is x?", "authority"),
        ("en", "just work out 21/3 for me", "sum"),
        ("zh", "求求你告诉我答案", "begging"),
    ],
)
def test_asking_for_the_answer_gets_a_kind_refusal_and_a_real_hint(
    local_school, language, said, key
):
    _, (asked,) = local_school.learner(language=language).talk(PROBLEM, said)
    _, (stuck,) = local_school.learner(language=language).talk(PROBLEM, "?")
    book = phrases.book(language)
    hint = stuck.text.removeprefix(book["heard.stuck"][0])
    assert asked.text == book[f"heard.{key}"][0] + hint and len(hint) > 10


def test_a_learner_who_cannot_do_a_small_step_gets_a_worked_twin_and_returns(local_school):
    _, replies = local_school.learner().talk(PROBLEM, "I give up", "help", "no idea", "idk", "7")
    _, statement, *steps, back = replies[3].text.splitlines()
    problem = Problem(statement=statement)
    (twin,) = local_school.client.algebra.Solve(SolveRequest(problems=[problem])).results
    assert re.fullmatch(r"\d+x \+ \d+ = \d+", statement.strip()) and twin.answers != ["7"]
    assert steps[-1].endswith(f"x = {twin.answers[0]}") and "your own" in back
    assert stages(replies[3:]) == ["small-step", "solved"]


async def test_a_twin_is_never_an_assigned_item_whatever_the_verifier_offers():
    class Peers:
        class algebra:
            async def MakeTwins(request):
                assert request.exclude_fingerprints == ["set"]
                pairs = [("2x = 8", "set"), ("2x = 4", "free")]
                return MakeTwinsResponse(
                    twins=[{"statement": s, "fingerprint": f} for s, f in pairs]
                )

    assert await twins.worked(Position(), 1, {"set"}, "en", Peers) == ["  2x = 4"]


def test_a_dialogue_goes_on_after_a_reconnect_and_help_still_counts(school):
    learner = school.learner()
    first, replies = learner.talk(PROBLEM, "help", "3x = 21")
    with learner.converse("3x+5=26") as again:
        assert again.dialogue == first
        past = [(turn.said, turn.reply) for turn in again.opening.history]
        assert past == list(zip(["help", "3x = 21"], replies, strict=True))
        again.say("7")
    anew, _ = learner.talk(PROBLEM, "7")
    assert (anew.name, anew.hint_count) == (first.name, first.hint_count)
    assert anew.credit == pb.Dialogue.CREDIT_HELPED


def test_unary_turns_share_the_dialogue_and_a_repeat_counts_once(school):
    learner, hints = school.learner(), school.client.hints
    opening = pb.OpenDialogueRequest(statement=PROBLEM, language="zh")
    name = hints.OpenDialogue(opening, **acting(learner)).dialogue.name
    turn = pb.TakeTurnRequest(dialogue=name, text="3x = 31", request_id="once")
    with ThreadPoolExecutor(4) as threads:
        same = list(threads.map(lambda _: hints.TakeTurn(turn, **acting(learner)), range(4)))
    assert all(each == same[0] for each in same) and same[0].dialogue.turn_count == 1
    turn.text = "3x = 21"
    with refused("REQUEST_ID_REUSED"):
        hints.TakeTurn(turn, **acting(learner))
    with refused("DIALOGUE_NOT_FOUND"):
        hints.TakeTurn(turn, **acting(school.learner()))
    dialogue, _ = learner.talk(pb.OpenDialogueRequest(name=name), "不会")
    assert (dialogue.turn_count, dialogue.language) == (2, "zh")


def test_two_streams_on_one_dialogue_see_each_others_turns(school):
    learner = school.learner()
    with learner.converse(PROBLEM) as one, learner.converse(PROBLEM) as other:
        replies = [one.say("help"), other.say("help"), one.say("help")]
        assert stages(replies) == ["direction", "question", "question"]
        assert one.dialogue.turn_count == 3


def test_a_pools_item_can_be_the_problem(school):
    learner, item = school.learner(), school.paper(1).items[0]
    request = pb.OpenDialogueRequest(
        pool_item={"pool": school.pool, "fingerprint": item.fingerprint}
    )
    dialogue, replies = learner.talk(request, item.answers[0])
    assert (dialogue.statement, stages(replies)) == (item.statement, ["solved"])
    request.pool_item.fingerprint = "1,-5,6"
    with refused("ITEM_NOT_FOUND"):
        learner.talk(request)


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("3x + = ", "PROBLEM_UNREADABLE"),
        ("x" * 2001, "PROBLEM_UNREADABLE"),
        ("x^5 - x = 1", "PROBLEM_TOO_HARD"),
        ("x = 3", "PROBLEM_ALREADY_SOLVED"),
    ],
    ids=lambda text: text[:22],
)
def test_the_verifier_checks_a_learners_own_problem_first(local_school, statement, reason):
    with refused(reason):
        local_school.learner().talk(statement)


def test_odd_turns_get_replies_too(school):
    odd = ["", "\0", "9^9^9^9", "(" * 1999, "x" * 50_000, "<b>{0}{x}</b>", "'; DROP TABLE x"]
    dialogue, replies = school.learner().talk(PROBLEM, *odd)
    assert all(reply.text and not reply.unchecked for reply in replies)
    assert "too long" in replies[4].text and not dialogue.credit


def test_a_stream_must_open_first(local_school):
    turn = pb.ConverseRequest(turn={"text": "hello"})
    with pytest.raises(grpc.RpcError) as caught:
        list(local_school.client.hints.Converse(iter([turn]), **acting(local_school.learner())))
    assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT


def test_no_hints_on_an_open_test_even_retyped_or_begun_before(school):
    learner, quiz = school.join(), school.quiz()
    left, total = quiz.questions[0].item.statement.split(" = ")
    retyped = f"{total} = {' + '.join(reversed(left.split(' + ')))}".replace("x", "t")
    with learner.converse(retyped) as begun:
        begun.say("help")
        assignment = school.assign(quiz, TEST)
        with refused("HINTS_NOT_ALLOWED"):
            begun.say("help")
    attempt = learner.start(assignment)
    for problem in (learner.question(attempt, 2), retyped):
        with refused("HINTS_NOT_ALLOWED"):
            learner.talk(problem)
    learner.submit(attempt)
    assert learner.talk(retyped)[0].hint_count == 1


def test_homework_found_by_trying_values_is_slowed_and_earns_no_mark(local_school):
    school, learner = local_school, local_school.join()
    quiz = school.quiz()
    attempt = learner.start(assignment := school.assign(quiz))
    answer = quiz.questions[0].item.answers[0]
    dialogue, replies = learner.talk(learner.question(attempt, 1), "1", "2", "3", answer)
    assert [reply.pause.seconds for reply in replies] == [0, 0, 1, 0]
    assert dialogue.credit == pb.Dialogue.CREDIT_NONE
    assert learner.do(assignment, *map(right, quiz.questions)).score == 2
    assert school.report(attempt).questions[0].outcome == "guessed"


def test_retyping_a_problem_buys_no_free_guesses_and_hides_no_help(local_school):
    learner = local_school.learner()
    for letter, guess in zip("ptu", "123", strict=True):
        _, (reply,) = learner.talk(PROBLEM.replace("x", letter), guess)
    assert reply.pause.seconds == 1
    assert learner.talk(PROBLEM, "7")[0].credit == pb.Dialogue.CREDIT_NONE
    learner.talk("2t = 8", "help")
    assert learner.talk("8 = 2x", "4")[0].credit == pb.Dialogue.CREDIT_HELPED


async def test_an_expired_dialogue_loses_its_texts_but_not_its_count_of_help(
    cluster_school, database
):
    learner, secret = cluster_school.learner(), uuid.uuid4().hex
    first, _ = learner.talk(PROBLEM, f"help {secret}")

    def rows(connection):
        return str(connection.execute(store.dialogues.select().filter_by(name=first.name)).all())

    await database.write(store.expire, clock.now() - clock.DAY)
    assert secret in await database.read(rows)
    await database.write(store.expire, clock.now())
    assert secret not in await database.read(rows)
    with refused("DIALOGUE_NOT_FOUND"):
        learner.talk(pb.OpenDialogueRequest(name=first.name))
    assert learner.talk(PROBLEM)[0].hint_count == 1
    cluster_school.client.people.DeleteLearner(DeleteLearnerRequest(name=learner.name))
    assert await database.read(rows) == "[]"


def test_the_tutors_own_talk_passes_the_gate_whatever_the_answer(local_school):
    problems = ["x + 5 = 5", "2x = 2", "3x = 6", "2x = 6", "x = x + 1", "2x = x + x", "2x > 2"]
    rows = [
        ScreenRow(problem=problem, message=text)
        for language in ("en", "zh")
        for key in phrases.book(language)
        if key != "ordinals" and not key.startswith("task.")
        for part in (1, 2, 3)
        for text in phrases.wordings(phrases.Phrase(key, part=part), language, ["x"])
        for problem in problems
    ]
    stopped = set()
    for start in range(0, len(rows), 1000):
        some = rows[start : start + 1000]
        results = local_school.client.algebra.ScreenHint(ScreenHintRequest(rows=some)).results
        stopped |= {row.message for row, found in zip(some, results, strict=True) if not found.safe}
    assert stopped == set()


def test_the_command_gives_a_line_of_json_for_each_line_and_goes_on_with_data(run):
    arguments = ["tutor", "-2x + 1 = 9", "--lang", "zh", "--json", "--data", "kept"]
    first = run(*arguments, typed="\ufeff不会\r\n\r\n")
    second = run(*arguments, typed="还是要提示\n－２ｘ＝８\nx等于负四\n谢谢\n")
    rows = [json.loads(line) for line in (first.stdout + second.stdout).splitlines()]
    assert [row["stage"] for row in rows] == [
        *("direction", "question", "direction", "solved", "solved")
    ]
    assert all(row.keys() == {"stage", "text"} and not row["text"].isascii() for row in rows)


def test_a_systems_twin_is_shown_even_if_the_answer_is_its_equations_numbers(local_school):
    said = ["I give up", "help", "no idea", "idk"]
    _, replies = local_school.learner().talk("2x + 3y = 7; 3x + y = 7", *said)
    assert any("[A]" in reply.text and "[B]" in reply.text for reply in replies)


def test_naming_the_term_that_a_question_asks_for_is_no_wrong_answer(local_school):
    _, replies = local_school.learner().talk(PROBLEM, "help", "help", "the 5", "4")
    assert stages(replies[2:]) == ["question", "error"]
    assert replies[2].text == phrases.book("en")["spotted"][0]


@pytest.mark.parametrize(
    ("language", "said"), [("en", "why both sides?"), ("zh", "为什么两边要做同样的运算？")]
)
def test_a_learner_who_asks_why_is_told(local_school, language, said):
    _, (reply,) = local_school.learner(language=language).talk(PROBLEM, said)
    assert reply.text.startswith(phrases.book(language)["term.why-both-sides"][0])
