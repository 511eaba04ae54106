"""Drafting, publishing and deleting quizzes."""

import pytest

from support import tokens
from support.calls import all_pages, refused
from support.school import AT_ONCE, CHOICE, FILL, JUDGE, right, words
from wellposed.client import Client
from wellposed.v1 import quiz_pb2 as pb
from wellposed.v1.assembler_pb2 import DeletePaperRequest
from wellposed.v1.assignment_pb2 import DeleteAssignmentRequest
from wellposed.v1.attempt_pb2 import REVIEW_POLICY_SCORE_ONLY
from wellposed_runtime.errors import Refused
from wellposed_tutor.quizzes import questions


def test_a_quiz_has_the_papers_items_typeset_in_the_kinds_asked_for(school):
    paper = school.paper(4)
    quiz = school.draft(paper, kinds=[FILL, CHOICE, JUDGE])
    assert (quiz.title, quiz.review_policy) == ("Large roots", REVIEW_POLICY_SCORE_ONLY)
    assert [question.item for question in quiz.questions] == list(paper.items)
    assert [len(question.shown.options) for question in quiz.questions] == [0, 4, 1, 0]
    _, choice, judge, _ = quiz.questions
    prose, formula = choice.shown.prompt
    assert (prose.text, prose.mathml, formula.text) == ("Solve ", "", choice.item.statement)
    assert formula.mathml.startswith("<math") and formula.latex
    shown = words(choice.shown.options[choice.key.option - 1].spans)
    assert shown == f"x = {choice.item.answers[0]}"
    claim = words(judge.shown.options[0].spans)
    assert judge.key.agrees == (claim == f"x = {judge.item.answers[0]}")


def test_the_same_paper_never_gives_the_same_options_twice(local_school):
    paper = local_school.paper(12)
    first, second = (local_school.draft(paper, kinds=[CHOICE]) for _ in range(2))
    assert [q.key for q in first.questions] != [q.key for q in second.questions]


def test_a_quiz_and_the_repeat_of_its_request_outlive_its_paper(school):
    paper = school.paper()
    quiz = school.quiz(paper, request_id=paper.name)
    school.client.assembler.DeletePaper(DeletePaperRequest(name=paper.name))
    assert school.draft(paper, request_id=paper.name) == quiz
    assert school.learner().do(quiz, *map(right, quiz.questions)).score == 3
    with refused("REQUEST_ID_REUSED"):
        school.draft(paper, request_id=paper.name, title="Another")
    with refused("PAPER_NOT_FOUND"):
        school.draft(paper)


async def test_an_item_from_anywhere_is_certified_before_it_is_asked(cluster_school, peers):
    paper = cluster_school.paper()
    paper.items[1].answers[:] = ["5"]
    with pytest.raises(Refused, match=r"question 2 .* answer-mismatch"):
        await questions.make(peers, await questions.wanted_from(peers, paper, []), "en")


def test_a_draft_is_edited_once_for_each_request_and_fixed_when_published(school):
    quizzes, draft = school.client.quizzes, school.draft(kinds=[CHOICE])
    edits = [pb.QuestionEdit(number=3), pb.QuestionEdit(number=1, kind=JUDGE)]
    edit = pb.UpdateQuizRequest(
        name=draft.name, title="New", review_policy=AT_ONCE, questions=edits, request_id=draft.name
    )
    edited = quizzes.UpdateQuiz(edit).quiz
    assert quizzes.UpdateQuiz(edit).quiz == edited
    assert (edited.title, edited.review_policy, edited.question_count) == ("New", AT_ONCE, 2)
    kept, remade = edited.questions
    assert kept.shown.options == draft.questions[2].shown.options
    assert (remade.item, remade.shown.kind) == (draft.questions[0].item, JUDGE)
    learner = school.learner()
    with refused("QUIZ_NOT_FOUND"):
        learner.start(draft)
    publish = pb.PublishQuizRequest(name=draft.name)
    assert quizzes.PublishQuiz(publish) == quizzes.PublishQuiz(publish)
    with refused("QUIZ_PUBLISHED"):
        quizzes.UpdateQuiz(pb.UpdateQuizRequest(name=draft.name, title="Newer"))
    assert learner.do(draft, kept.key, remade.key).score == 2


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"title": "two\nlines"}, "one line"),
        ({"review_policy": 9}, "review_policy"),
        ({"questions": [pb.QuestionEdit(number=4)]}, "from 1 to 3"),
        ({"questions": [pb.QuestionEdit(number=1)] * 2}, "at most once"),
        ({"questions": [pb.QuestionEdit(number=1, kind=9)]}, "fill, choice or judge"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(local_school, fields, saying):
    request = pb.UpdateQuizRequest(name=local_school.draft().name, **fields)
    with refused("INVALID_ARGUMENT", saying):
        local_school.client.quizzes.UpdateQuiz(request)


def test_an_author_deletes_drafts_and_an_admin_what_no_assignment_gives(
    cluster_school, shared_cluster, tenant
):
    school, admin = cluster_school, cluster_school.client
    draft, quiz, learner, outsider = school.draft(), school.quiz(), school.join(), school.learner()
    assignment = school.assign(quiz)
    outsider.start(quiz)
    listed = all_pages(admin.quizzes.ListQuizzes, pb.ListQuizzesRequest(page_size=1), "quizzes")
    assert [(q.name, q.question_count, len(q.questions)) for q in listed] == [
        (draft.name, 3, 0),
        (quiz.name, 3, 0),
    ]
    with Client(shared_cluster.addresses, token=tokens.mint(tenant, "author")) as author:
        author.quizzes.DeleteQuiz(pb.DeleteQuizRequest(name=draft.name))
        with refused("QUIZ_PUBLISHED"):
            author.quizzes.DeleteQuiz(pb.DeleteQuizRequest(name=quiz.name))
    with refused("QUIZ_IN_USE", assignment.name):
        admin.quizzes.DeleteQuiz(pb.DeleteQuizRequest(name=quiz.name))
    admin.assignments.DeleteAssignment(DeleteAssignmentRequest(name=assignment.name))
    admin.quizzes.DeleteQuiz(pb.DeleteQuizRequest(name=quiz.name))
    assert not admin.quizzes.ListQuizzes(pb.ListQuizzesRequest()).quizzes
    assert not learner.list().attempts and not outsider.list().attempts


def test_the_word_between_two_inequalities_is_in_the_papers_language(local_school):
    schema = """
        schema "between" family inequality title "Between"
        answer { r: int in [4, 4] }
        statement "2x > 2 and x < {r}"
        solution "(1, {r})"
        ask "Solve {statement}"
        ask zh "解：{statement}"
    """
    paper = local_school.client.make_paper(schema, count=1, language="zh")
    prompt = local_school.draft(paper).questions[0].shown.prompt
    assert words(prompt) == "解：2x > 2 且 x < 4"
    assert [span.latex for span in prompt if span.mathml] == ["2x > 2", "x < 4"]


def test_a_title_that_states_a_value_is_refused_while_it_can_still_be_changed(local_school):
    paper = local_school.paper(title="Check that x = 7")
    with refused("INVALID_ARGUMENT", "'Check that x = 7' does: give another"):
        local_school.draft(paper)
    assert local_school.draft(paper, title="Week 7").title == "Week 7"
