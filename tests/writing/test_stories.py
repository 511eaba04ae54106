"""Stories around certified items: their checks, their draft, and what a learner sees of them."""

import io
import json
import re
import zipfile

import pytest

from support.models import as_json, commits
from support.school import AT_ONCE, CHOICE, FILL, JUDGE, School, words
from support.writing import boxes, is_solvers, reply, schema_of, storyteller
from wellposed import papers
from wellposed.client import WellposedError
from wellposed.v1 import class_set_pb2, hint_pb2, quiz_pb2
from wellposed.v1 import generator_pb2 as pb
from wellposed.v1.assembler_pb2 import PublishPoolRequest
from wellposed.v1.child_pb2 import ExportOwnDataRequest
from wellposed.v1.paper_pb2 import Quotas

ONE = schema_of(3, 5, "7")
THREE = schema_of(13, 5, "7, 8, 9")
# 13x, in any of the notations that we write.
EQUATION = re.compile(r"13(\s|\\[,;!]|<[^>]*>|\u2062|&#x2062;)*x")


def reason_of(call, *arguments, **options):
    with pytest.raises(WellposedError) as raised:
        call(*arguments, **options)
    return raised.value.reason


def publish(author, job, *withdraw):
    request = PublishPoolRequest(name=job.pool, withdraw=withdraw)
    return author.client.pools.PublishPool(request).pool


def text_of(content):
    if not content.startswith(b"PK"):
        return content.decode()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.fixture
def drafted(author, model):
    model.script = storyteller()
    return author.stories(THREE, 3, kinds=[FILL, CHOICE, JUDGE])


@pytest.fixture
def published(author, drafted):
    publish(author, drafted)
    return drafted


@pytest.mark.parametrize(
    ("story", "reason"),
    [
        (boxes(3, 5, 26) + " It is 7.", "states-answer"),
        # It has no digit too many, so only the verifier's screen can stop it.
        (boxes(3, 5, 26) + " The answer is seven.", "states-answer"),
        (boxes(3, 4, 25), "wrong-numbers"),
        (boxes(5, 3, 26), "solver-disagrees"),
        (boxes(3, 5, 26) + " Use 3x + 5 = 26.", "shows-equation"),
    ],
)
def test_a_bad_story_is_rejected_and_gets_no_second_chance(author, model, story, reason):
    model.script = storyteller(lambda *_: story)
    job = author.stories(ONE)
    assert job.error.reason == "NOTHING_SURVIVED"
    assert [each.reason for each in job.writing.rejections] == [reason, "duplicate"]
    assert job.writing.rejections[0].text == story


@pytest.mark.parametrize(
    ("solver", "reason"),
    [
        (commits("8"), "solver-disagrees"),
        (commits("[7, 8]", "list"), "solver-disagrees"),
        (commits("I cannot tell", "string"), "solver-disagrees"),
        (reply("No idea."), "unsolved"),
        (as_json({}, 503), "unsolved"),
    ],
)
def test_a_story_that_the_solver_does_not_confirm_is_rejected(author, model, solver, reason):
    model.script = storyteller(solve=lambda _: solver)
    assert author.stories(ONE).writing.rejections[0].reason == reason


def test_items_whose_answer_is_one_of_their_own_numbers_are_passed_over(author, model):
    model.script, schema = storyteller(), schema_of(3, 5, "3, 5, -3, -5, 7")
    job = author.stories(schema)
    assert ([item.answers for item in author.items(job)], job.writing.rejected) == ([["7"]], {})
    assert author.stories(schema, 5).writing.rejected == {"unsuitable-item": 4}


def test_good_stories_arrive_beside_bad_ones_and_the_solver_is_blind(author, model):
    model.script = storyteller(lambda a, b, c: boxes(b, a, c) if c == 109 else boxes(a, b, c))
    job = author.stories(THREE, 3, notes="Beads, for the marmoset class.")
    assert sorted(item.answers[0] for item in author.items(job)) == ["7", "9"]
    assert dict(job.writing.rejected) == {"solver-disagrees": 1, "duplicate": 1}
    seen = "".join(request.body.decode() for request in model.requests if is_solvers(request))
    assert "Mia packs" in seen
    assert not any(hidden in seen for hidden in ("marmoset", "13x", '"name": "run_code"'))


def test_a_chinese_story_around_a_system_is_solved_to_a_point(author, model):
    schema = (
        'schema "pair"\nfamily system\nanswer { p: in {6}  q: in {4} }\n'
        'statement "x + y = {p + q}; x - y = {p - q}"\nask "Solve {statement}"\n'
    )
    story = "姐妹共有10本书，姐姐比妹妹多2本。姐姐的本数x和妹妹的本数y各是多少？"
    for point, accepted in (("[4, 6]", 0), ("[6, 4]", 1)):
        model.script = storyteller(lambda *_: story, lambda _, point=point: commits(point, "list"))
        assert author.stories(schema, language="zh").writing.accepted == accepted


def test_a_source_that_cannot_serve_fails_the_job_and_costs_nothing(author, model):
    missing = author.write(way=pb.WRITING_WAY_STORIES, source_pool="pools/none")
    two_roots = schema_of(3, 5, "7").replace("linear", "absolute").replace("3x", "|3x|")
    two_roots += 'solution "7", "-7"\n'
    for job in (missing, author.stories(ONE, 2), author.stories(two_roots)):
        assert (job.error.reason, author.usage(job).model_items) == ("SOURCE_UNUSABLE", 0)
    assert job.writing.rejected == {"unsuitable-item": 1}
    assert not model.requests


def test_nothing_is_made_from_a_draft_until_it_is_published(author, drafted):
    client, quiz = author.client, quiz_pb2.CreateQuizRequest(job=drafted.name)
    assert reason_of(client.assemble, [drafted.pool], count=1) == "POOL_IS_DRAFT"
    assert reason_of(client.quizzes.CreateQuiz, quiz) == "POOL_IS_DRAFT"
    assert reason_of(class_set, author, drafted) == "POOL_IS_DRAFT"
    assert reason_of(publish, author, drafted, "no-such-id") == "ITEM_NOT_FOUND"
    assert reason_of(publish, author, client.generate(ONE)) == "POOL_NOT_STORIES"
    first, *rest = author.items(drafted)
    pool = publish(author, drafted, first.id)
    assert (pool.draft, pool.report.unique) == (False, 2)
    assert publish(author, drafted, first.id) == pool
    questions = client.quizzes.CreateQuiz(quiz).quiz.questions
    assert {question.item.id for question in questions} == {item.id for item in rest}


def class_set(author, job):
    request = class_set_pb2.CreateClassSetRequest(
        pools=[job.pool], quotas=Quotas(count=1), pupils=[{"pupil": "ada"}, {"pupil": "ben"}]
    )
    made = author.client.class_sets.CreateClassSet(request).class_set
    rendering = class_set_pb2.RenderClassSetRequest(name=made.name)
    files = author.client.class_sets.RenderClassSet(rendering).files
    return {file.name: file.content for file in files}


def test_sheets_hide_the_equation_and_keys_show_it_with_the_label(author, published):
    client = author.client
    paper = client.assemble([published.pool], count=3)
    files, of_class = client.render(paper), class_set(author, published)
    sheets = [files["worksheet.html"], files["worksheet.md"], of_class["worksheets.html"]]
    sheets += [client.export(paper, form) for form in ("docx", "latex", "moodle", "qti")]
    sheets += [client.export(paper, "moodle", all_choice=True)]
    for sheet in map(text_of, sheets):
        assert "Mia packs 13 equal boxes" in sheet
        assert not EQUATION.search(sheet.replace("&lt;", "<").replace("&gt;", ">"))
    keys = [files["answers.html"], of_class["answers.html"]]
    keys += [client.export(paper, form, key=True) for form in ("docx", "latex")]
    for key in map(text_of, keys):
        assert EQUATION.search(key)
        assert "written story: mathematics certified, prose only cross" in key
        assert "exactly as it is printed" not in key
    assert text_of(client.export(paper, "csv")).count("model-written") == 3


def test_paper_json_records_what_is_certified_and_verifies(author, published, run, tmp_path):
    written = author.client.render(author.client.assemble([published.pool], count=3))["paper.json"]
    assert json.loads(written)["items"][0]["model_written"] == {
        "model": "scripted",
        "prompt_version": 1,
        "mathematics": "certified",
        "prose": "cross-checked",
    }
    assert author.client.render(papers.loads(written.decode()))["paper.json"] == written
    (tmp_path / "paper.json").write_bytes(written)
    run("verify", "--file", "paper.json")


def test_a_learner_never_meets_the_equation(author, published):
    client, learner = author.client, School(author.client).learner()
    request = quiz_pb2.CreateQuizRequest(job=published.name, review_policy=AT_ONCE)
    quiz = client.quizzes.CreateQuiz(request).quiz
    client.quizzes.PublishQuiz(quiz_pb2.PublishQuizRequest(name=quiz.name))
    attempt = learner.start(quiz)
    assert [words(shown.prompt) for shown in attempt.questions] == [
        question.item.prompt for question in quiz.questions
    ]
    first = quiz.questions[0].item
    in_pool = {"pool": published.pool, "fingerprint": first.fingerprint}
    for problem in (learner.question(attempt, 1), hint_pb2.OpenDialogueRequest(pool_item=in_pool)):
        with pytest.raises(WellposedError, match="a story has no hints"):
            learner.talk(problem)
    marked = learner.submit(learner.type(attempt, first.answers[0]))
    review = learner.review(attempt)
    assert marked.score == 1
    assert [bool(question.answer) for question in review.questions] == [True] * 3
    acting = [("wellposed-act-as", f"learner/{learner.subject}")]
    exported = client.children.ExportOwnData(ExportOwnDataRequest(), metadata=acting)
    assert not EQUATION.search(f"{attempt}{marked}{review}{exported}")
