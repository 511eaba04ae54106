"""Saving, marking and reviewing."""

import pytest

from support.calls import all_pages, prints, refused
from support.school import AT_ONCE, CHOICE, FILL, JUDGE, right, slipped, words
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1 import quiz_pb2
from wellposed.v1.attempt_pb2 import LearnerResponse
from wellposed.v1.ledger_pb2 import ListEntriesRequest


def quiz_of(school, family, statement, solution, allow="", **fields):
    """A quiz of that one problem."""
    schema = f"""
        schema "one" family {family} title "One" {allow}
        answer {{ r: int in [1, 1] }}
        statement "{statement}"
        solution {solution}
        ask "Solve {{statement}}"
    """
    return school.quiz(school.client.make_paper(schema, count=1), **fields)


def test_starting_again_resumes_with_what_was_saved(school):
    quiz, learner = school.quiz(kinds=[FILL, CHOICE, JUDGE]), school.learner()
    attempt = learner.start(quiz)
    assert list(attempt.questions) == [question.shown for question in quiz.questions]
    given = [LearnerResponse(question=2, option=4), LearnerResponse(question=3, agrees=False)]
    learner.save(attempt, LearnerResponse(question=1, text="5"), *given)
    learner.type(attempt, " ")
    again = learner.start(quiz)
    assert (again.name, again.start_time) == (attempt.name, attempt.start_time)
    assert [question.response for question in again.questions] == [LearnerResponse(), *given]


def test_it_is_submitted_once_and_a_repeat_gets_the_same_result(school):
    quiz, learner = school.quiz(), school.learner()
    attempt = learner.save(learner.start(quiz), right(quiz.questions[0]))
    done = learner.submit(attempt, "first")
    assert (done.state, done.score) == (pb.ATTEMPT_STATE_SUBMITTED, 1)
    assert learner.submit(attempt, "first") == learner.start(quiz) == done
    with refused("already_committed"):
        learner.submit(attempt, "second")
    with refused("already_committed"):
        learner.save(attempt, right(quiz.questions[1]))
    with refused("REVIEW_NOT_RELEASED"):
        learner.review(attempt)


def test_an_attempt_is_its_learners_alone(school):
    attempt, other = school.learner().start(school.quiz()), school.learner()
    for call in (other.get, other.save, other.submit, other.review):
        with refused("ATTEMPT_NOT_FOUND"):
            call(attempt)
    assert not other.list().attempts


@pytest.mark.parametrize(
    ("response", "saying"),
    [
        (LearnerResponse(question=0, text="1"), "from 1 to 3"),
        (LearnerResponse(question=1, text="1" * 2001), "2,000 characters"),
        (LearnerResponse(question=1, option=1), "`text`"),
        (LearnerResponse(question=2, option=5), "from 1 to 4"),
        (LearnerResponse(question=2, option=0), "from 1 to 4"),
        (LearnerResponse(question=3, agrees=False), "two responses"),
    ],
)
def test_one_bad_response_saves_none(local_school, response, saying):
    learner = local_school.learner()
    attempt = learner.start(local_school.quiz(kinds=[FILL, CHOICE, JUDGE]))
    with refused("INVALID_ARGUMENT", saying):
        learner.save(attempt, LearnerResponse(question=3, agrees=True), response)
    assert learner.get(attempt) == attempt


def test_unclear_text_asks_for_a_rewrite_and_costs_nothing(school):
    quiz, learner = school.quiz(), school.learner(language="zh")
    attempt = learner.type(learner.start(quiz), "5", "3 +")
    assert ["请重新写" in question.rewrite for question in attempt.questions] == [
        False,
        True,
        False,
    ]
    with refused("REWRITE_NEEDED") as caught:
        learner.submit(attempt, "one")
    assert caught.value.metadata["question"] == "2"
    learner.save(attempt, right(quiz.questions[1]))
    assert learner.submit(attempt, "one").score == 1


def test_whether_text_is_unclear_tells_nothing_of_the_key_and_never_costs_a_mark(local_school):
    """Each unclear text here is unclear to the verifier against one of these keys, and not all."""
    school = local_school
    quizzes = [
        quiz_of(school, "linear", "3x = 21", '"7"'),
        quiz_of(school, "linear", "x + 1 = 1 + x", '"(-inf, inf)"', "allow identity"),
        quiz_of(school, "quadratic", "x^2 - 5x + 6 = 0", '"2", "3"'),
        quiz_of(school, "quadratic", "x^2 + 1 = 0", "none", "allow no-real-roots"),
    ]
    unclear = ["21/3", "(2, 3)", "1,200", "infinitely many"]
    clear = ["7", "x = 2 or x = 3", "no solution", "all real numbers", "3x = 21", "10/4", "y = 7"]
    learner = school.learner()
    for attempt in map(learner.start, quizzes):
        asked = [t for t in unclear + clear if learner.type(attempt, t).questions[0].rewrite]
        assert asked == unclear


@pytest.mark.parametrize(
    ("locale", "text", "outcome"),
    [
        ("de", "x = 2,5", "equal"),
        ("en", "x = 2,5", "not-equal"),
        ("en", "two and a half", "equal"),
        ("en", "2x = 5", "not-solved"),
    ],
)
def test_text_is_read_in_the_learners_locale_and_must_be_solved(
    local_school, locale, text, outcome
):
    quiz = quiz_of(local_school, "linear", "2x = 5", '"5/2"')
    done = local_school.learner(locale=locale).do(quiz, LearnerResponse(question=1, text=text))
    assert done.score == (outcome == "equal")
    assert local_school.report(done).questions[0].outcome == outcome


def test_a_review_explains_in_the_learners_language_and_enters_their_ledger(school):
    paper = school.paper()
    quiz = school.quiz(paper, kinds=[FILL, CHOICE, FILL], review_policy=AT_ONCE)
    learner, (first, second, _) = school.learner(language="zh"), quiz.questions
    attempt = learner.save(learner.start(quiz), slipped(first), second.key)
    with refused("REVIEW_NOT_RELEASED"):
        learner.review(attempt)
    assert learner.submit(attempt).review_released
    wrong, picked, blank = learner.review(attempt).questions
    assert (wrong.correct, picked.correct, blank.correct) == (False, True, False)
    assert (wrong.mistake, picked.right_response) == ("moved-without-sign-change", second.key)
    assert words(wrong.answer) == words(wrong.steps[-1].line) == f"x = {first.item.answers[0]}"
    assert words(wrong.steps[0].move) == "两边减 11"
    entries = school.client.ledgers.ListEntries(
        ListEntriesRequest(ledger=f"ledgers/{learner.name}")
    ).entries
    assert {entry.fingerprint for entry in entries} == prints(paper)


def test_a_problem_that_is_also_in_an_open_attempt_is_withheld_from_a_review(school):
    paper, learner = school.paper(), school.join()
    draft = school.draft(paper)
    edit = quiz_pb2.UpdateQuizRequest(name=draft.name, questions=[quiz_pb2.QuestionEdit(number=2)])
    school.client.quizzes.UpdateQuiz(edit)
    school.client.quizzes.PublishQuiz(quiz_pb2.PublishQuizRequest(name=draft.name))
    assignment = school.assign(draft)
    done = learner.do(school.quiz(paper, review_policy=AT_ONCE))
    first, second, _ = learner.review(done).questions
    assert first.answer and second == pb.ReviewedQuestion(number=2, withheld=True)
    learner.do(assignment)
    assert learner.review(done).questions[1].answer


def test_a_review_may_be_withheld_whole(local_school):
    paper, learner = local_school.paper(), local_school.join()
    local_school.assign(local_school.quiz(paper))
    done = learner.do(local_school.quiz(paper, review_policy=AT_ONCE))
    assert [question.withheld for question in learner.review(done).questions] == [True] * 3


def test_a_quizs_summary_counts_by_question_and_by_mistake(school):
    quiz, quizzes = school.quiz(kinds=[FILL, FILL, JUDGE]), school.client.quizzes
    first, second, third = quiz.questions
    contrary = LearnerResponse(question=3, agrees=not third.key.agrees)
    school.learner().do(quiz, right(first), right(second), third.key)
    school.learner().do(quiz, slipped(first), slipped(second))
    school.learner().do(quiz, slipped(first), LearnerResponse(question=2, text="1"))
    unfinished = school.learner()
    unfinished.save(unfinished.start(quiz), slipped(first), contrary)
    summary = quizzes.GetQuizSummary(quiz_pb2.GetQuizSummaryRequest(name=quiz.name)).summary
    assert (summary.submitted, summary.mean_score) == (3, 1)
    counts = [(q.right, q.wrong, q.blank) for q in summary.questions]
    assert counts == [(1, 2, 0), (1, 2, 0), (1, 0, 2)]
    [moved] = summary.mistakes
    assert (moved.mistake, moved.responses, moved.learners) == ("moved-without-sign-change", 3, 2)
    assert [[m.responses for m in q.mistakes] for q in summary.questions] == [[2], [1], []]
    request = quiz_pb2.ListAttemptReportsRequest(quiz=quiz.name, page_size=3)
    reports = all_pages(quizzes.ListAttemptReports, request, "reports")
    assert [r.attempt.HasField("score") for r in reports] == [True, True, True, False]
    assert reports[-1].learner == unfinished.name


def test_a_wrong_pick_is_put_down_to_the_mistake_behind_its_option(local_school):
    quiz = local_school.quiz(local_school.paper(20), kinds=[CHOICE])
    picks = [
        LearnerResponse(question=q.key.question, option=q.key.option % 4 + 1)
        for q in quiz.questions
    ]
    done = local_school.learner().do(quiz, *picks)
    behind = [q.option_mistakes[q.key.option % 4] for q in quiz.questions]
    assert done.score == 0 and any(behind)
    assert [line.mistake for line in local_school.report(done).questions] == behind


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_answer_that_a_review_shows_earns_the_mark_in_every_family(local_school, language):
    school = local_school
    schemas = ["how_many_solutions", "system_elimination", "quadratic_formula", "polynomial_cubic"]
    schemas += ["rational_extraneous", "radical", "absolute_inequalities", "inequality_pairs"]
    paper = school.client.make_paper(schemas, count=32, seed=1, language=language)
    quiz = school.quiz(paper, review_policy=AT_ONCE)
    reader, copier = school.learner(language=language), school.learner()
    shown = [words(each.answer) for each in reader.review(reader.do(quiz)).questions]
    assert copier.submit(copier.type(copier.start(quiz), *shown)).score == 32
