"""What a release stored opens whole, and what was written against it goes on working."""

import gzip
import json
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from local_cluster.process import find
from support import releases
from support.school import Learner, right
from wellposed.client import Client
from wellposed.v1 import diagnosis_pb2, hint_pb2, practice_pb2, quiz_pb2, tenant_pb2

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=releases.RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def lines_of(file):
    return file.read_text("utf-8").splitlines()


def test_there_is_a_release_to_test_against():
    assert releases.RELEASES


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_its_store_opens_whole_and_work_goes_on(release, kind, request, run, tmp_path):
    if kind == "sqlite":
        with tarfile.open(release / "sqlite.tar.xz") as archive:
            archive.extractall(tmp_path, filter="data")
        store = {"data": tmp_path / "store"}
    else:
        postgres = request.getfixturevalue("postgres")
        url, dump = postgres.new_database(), (release / "postgres.sql.gz").read_bytes()
        postgres.run("psql", "-vON_ERROR_STOP=1", "-d", url, feed=gzip.decompress(dump))
        run("migrate", env={"WELLPOSED_DATABASE_URL": url})
        store = {"database_url": url}
    reads = [json.loads(line) for line in lines_of(release / f"{kind}.jsonl")]
    with releases.hosted(**store) as address, Client(address) as client:
        for read in reads:
            now = releases.read(client, read["call"], read["request"])
            assert releases.holds(now, read["response"]), (read["call"], now)
        go_on(client, {read["call"]: read["request"] for read in reads})


def go_on(client, named):
    quiz = client.quizzes.GetQuiz(quiz_pb2.GetQuizRequest(**named["quizzes.GetQuiz"])).quiz
    rest = client.assemble([named["pools.GetPool"]["name"]], count=57, ledgers=["ledgers/9B"])
    met = {question.item.fingerprint for question in quiz.questions}
    assert met.isdisjoint(item.fingerprint for item in rest.items)
    assert b"<math" in client.render(quiz.paper)["answers.html"]
    assert client.tenant.GetLimits(tenant_pb2.GetLimitsRequest()).limits.running_jobs == 7

    ada, bo = Learner(client, releases.ADA), Learner(client, releases.BO)
    [begun] = bo.list().attempts
    assert bo.submit(bo.save(begun, right(quiz.questions[2]))).score == 3
    dialogue, [reply] = ada.talk(hint_pb2.OpenDialogueRequest(statement="3x + 5 = 26"), "x = 7")
    assert (reply.stage, dialogue.turn_count) == (hint_pb2.STAGE_SOLVED, 3)
    assert dialogue.credit == dialogue.CREDIT_HELPED

    own = {"metadata": [("wellposed-act-as", f"learner/{ada.subject}")]}
    seen = client.diagnoses.GetDiagnosis(diagnosis_pb2.GetDiagnosisRequest(), **own).diagnosis
    answer = diagnosis_pb2.AnswerDiagnosisRequest(diagnosis=seen.name, question=1, dont_know=True)
    assert client.diagnoses.AnswerDiagnosis(answer, **own).diagnosis.question.number == 2
    asked = practice_pb2.GetPracticeRequest(atom="atoms/one-step-add")
    assert client.practice.GetPractice(asked, **own).practice.problem.question.number == 1


def test_its_files_read_as_they_did(release, run, tmp_path):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    run("verify", "--file", "paper.json")
    schemas = ["--schema", "schema.kiln", "--schema", "quadratic", "--count", 8, "--seed", 1]
    run("gen", *schemas, "--out", "same")
    run("gen", *schemas, "--out", "other", "--exclude", "ledger.txt")
    then, same, other = (
        json.loads(Path(folder, "paper.json").read_bytes()) for folder in (".", "same", "other")
    )
    assert releases.holds(same, then)
    used = {item["fingerprint"] for item in then["items"]}
    assert used.isdisjoint(item["fingerprint"] for item in other["items"])
    chances = run("mastery", "predict", "log.csv", "--params", "mastery.json").stdout
    assert chances.splitlines() == lines_of(release / "chances.txt")


def test_its_flags_and_functions_are_all_there(release):
    assert set(lines_of(release / "surface.txt")) - releases.surface() == set()


def breaking(folder, release):
    command = [find("buf"), "breaking", "--against", release / "protos.binpb"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_the_contracts_break_none_of_its_clients(release):
    done = breaking(ROOT, release)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_renamed_field_would(release, tmp_path):
    shutil.copytree(ROOT / "protos", tmp_path / "protos")
    shutil.copy(ROOT / "buf.yaml", tmp_path)
    item = tmp_path / "protos/wellposed/v1/item.proto"
    item.write_text(item.read_text("utf-8").replace(" statement = ", " text = "), "utf-8")
    assert 'changed name from "statement"' in breaking(tmp_path, release).stdout


@pytest.mark.parametrize(
    ("now", "holds"),
    [
        ({"rows": [{"a": 1, "new": 0}, {"a": 5}, {"a": 2}], "new": 0}, True),
        ({"rows": [{"a": 1}]}, False),
        ({"rows": [{"a": 2}, {"a": 1}]}, False),
        ({"rows": [{"a": 1}, {}]}, False),
        ({}, False),
    ],
)
def test_only_additions_are_let_pass(now, holds):
    assert releases.holds(now, {"rows": [{"a": 1}, {"a": 2}]}) == holds
