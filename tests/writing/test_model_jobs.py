"""The job itself: its switch, snapshot, quota and life."""

import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.models import as_json
from support.programs import environment
from support.writing import Author, is_solvers, problems, storyteller
from wellposed.client import Addresses, Client, WellposedError
from wellposed.v1 import generator_pb2 as pb
from wellposed.v1.assembler_pb2 import DeletePoolRequest
from wellposed.v1.quiz_pb2 import CreateQuizRequest, GetQuizRequest
from wellposed.v1.tenant_pb2 import GetLimitsRequest, Limits, SetLimitsRequest
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import SERVICES, Settings
from wellposed_runtime.models.settings import ModelSettings

TWO = problems(("2x + 1 = 9", ["4"]), ("5x - 3 = 7", ["2"]))


def reason_of(call, *arguments):
    with pytest.raises(WellposedError) as raised:
        call(*arguments)
    return raised.value.reason


def limit(author, **limits):
    author.client.tenant.SetLimits(SetLimitsRequest(limits=Limits(**limits)))


def until_asked(model, calls):
    deadline = time.monotonic() + 60
    while len(model.requests) < calls:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_without_a_model_the_call_says_so(private_address):
    with Client(private_address) as client:
        author = Author(client)
        with pytest.raises(WellposedError, match="WELLPOSED_MODEL_URL") as raised:
            author.start(author.asking())
    assert raised.value.reason == "MODEL_NOT_SET"


def test_switching_off_stops_new_jobs_and_nothing_else(author, model):
    model.script, client = TWO, author.client
    job = author.write(2)
    paper = client.assemble([job.pool], count=2)
    quiz = client.quizzes.CreateQuiz(CreateQuizRequest(job=job.name)).quiz
    limit(author)
    assert reason_of(author.start, author.asking()) == "MODEL_JOBS_OFF"
    assert client.quizzes.GetQuiz(GetQuizRequest(name=quiz.name)).quiz == quiz
    assert "worksheet.html" in client.render(paper.name)
    assert client.quizzes.CreateQuiz(CreateQuizRequest(job=job.name)).quiz.question_count == 2


def test_the_snapshot_is_whole_and_holds_no_contact_details(author, model):
    model.script = TWO
    notes = "Solve 2x = 6. Questions to kim@school.example or 020 7946 0958."
    job = author.write(2, notes=notes, kinds=[2], levels=[2, 1], variant=0, model="mine")
    assert not job.input.writing.notes
    stored = author.client.generator.GetJob(pb.GetJobRequest(name=job.name)).job
    assert stored.input.writing == pb.WritingInput(
        notes="Solve 2x = 6. Questions to [email] or [phone].",
        count=2,
        kinds=[2],
        levels=[1, 2],
        language="en",
        way=pb.WRITING_WAY_STATEMENTS,
        model="scripted",
        prompt_version=1,
    )
    assert not re.search(rb"kim|7946", model.requests[0].body)


def test_repeats_are_charged_once_and_make_one_set(author, model):
    used = author.client.tenant.GetLimits(GetLimitsRequest()).model_items_today
    limit(author, model_jobs=True, model_items_per_day=used + 3)
    model.script, asked = TWO, author.asking(2)
    first, twin = author.start(asked, "once"), author.start(asked)
    assert author.start(asked, "once").name == first.name
    items = author.items(author.finish(twin))
    model.script = problems(("7x = 7", ["1"]))
    author.client.pools.DeletePool(DeletePoolRequest(name=first.pool))
    late = author.finish(author.start(asked))
    assert (author.items(late), late.writing.accepted, len(model.requests)) == (items, 2, 1)
    assert [author.usage(job).model_items for job in (first, twin, late)] == [2, 0, 0]
    assert reason_of(author.start, author.asking(2)) == "MODEL_QUOTA"
    assert author.write(1).report.unique == 1


def test_an_equal_job_goes_on_from_a_cancelled_one(author, model):
    model.script = lambda request: model.hang(request) if model.requests[1:] else TWO
    asked = author.asking(3)
    job = author.start(asked)
    until_asked(model, 2)
    stopped = author.client.generator.CancelJob(pb.CancelJobRequest(name=job.name)).job
    assert (stopped.state, stopped.writing.accepted) == (pb.JOB_STATE_CANCELLED, 2)
    create = author.client.quizzes.CreateQuiz
    assert reason_of(create, CreateQuizRequest(job=job.name)) == "JOB_NOT_SUCCEEDED"
    assert reason_of(create, CreateQuizRequest(job="jobs/none")) == "JOB_NOT_FOUND"
    model.script = problems(("7x = 7", ["1"]))
    again = author.finish(author.start(asked))
    assert [item.answers[0] for item in author.items(again)] == ["4", "2", "1"]
    assert author.usage(again).model_items == 0


def test_a_cancelled_jobs_charge_comes_back_if_its_retry_gets_no_reply(author, model):
    model.script, asked = model.hang, author.asking(2)
    first = author.start(asked)
    until_asked(model, 1)
    author.client.generator.CancelJob(pb.CancelJobRequest(name=first.name))
    model.script = as_json({}, 500)
    second = author.finish(author.start(asked))
    assert second.error.reason == "MODEL_FAILED"
    model.script = TWO
    third = author.finish(author.start(asked))
    assert [author.usage(job).model_items for job in (first, second, third)] == [0, 0, 2]


def test_a_job_is_never_finished_by_another_model(model, tmp_path):
    def host(name):
        settings = ModelSettings(model.url, name)
        return embedded(Settings(SERVICES, Addresses(), data=tmp_path, model=settings))

    model.script = model.hang
    with host("old") as address, Client(address) as client:
        limit(author := Author(client), model_jobs=True)
        job = author.start(author.asking())
        until_asked(model, 1)
    with host("new") as address, Client(address) as client:
        assert Author(client).finish(job).error.reason == "MODEL_CHANGED"


def test_the_manuals_example_runs(address, model):
    tell = storyteller()
    model.script = lambda r: tell(r) if is_solvers(r) or '"equation"' in r.last else TWO
    page = (Path(__file__).parents[2] / "docs/model-jobs.md").read_text("utf-8")
    example = "".join(re.findall(r"^```python\n(.*?)^```", page, re.M | re.S))
    settings = environment(WELLPOSED_SERVER=address)
    output = subprocess.check_output([sys.executable, "-c", example], env=settings, text=True)
    assert "2 questions: QUESTION_KIND_CHOICE QUESTION_KIND_FILL" in output
    assert output.count("Mia packs") == 2
    assert output.endswith("2 stories\n")
