"""Record what this version stores and offers, for every later one to be tested against.

`make release` runs it. A folder that exists belongs to a release, and is never written again.
"""

import gzip
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

from local_cluster.postgres import Postgres
from support import interests, programs, releases
from support.families import MAP, SCORES, Family
from support.school import AT_ONCE, CHOICE, FILL, JUDGE, SCHEMA, Learner, School, right, slipped
from wellposed.client import Client
from wellposed.v1 import (
    diagnosis_pb2,
    hint_pb2,
    interest_link_pb2,
    interest_pb2,
    mastery_pb2,
    people_pb2,
    practice_pb2,
    report_pb2,
    teach_back_pb2,
    tenant_pb2,
)

ATOM = "atoms/one-step-add"
LOG = "learner,skill,correct\nada,a,0\nada,a,1\nbo,a,1\nbo,b,0\nada,b,1\n"


def fill_store(client):
    """Leaves work finished and unfinished, and returns the calls that read it back."""
    school, job = School(client), client.generate(SCHEMA)
    ada, bo = Learner(client, releases.ADA), Learner(client, releases.BO)
    people = [
        {"name": ada.name, "display_name": "Ada"},
        {"name": bo.name, "display_name": "王波", "language": "zh"},
    ]
    client.people.SaveLearners(people_pb2.SaveLearnersRequest(learners=people))
    school.seat([ada, bo])
    paper = school.paper(ledgers=["ledgers/9B"], title="第一周")
    quiz = school.quiz(paper, kinds=[FILL, CHOICE, JUDGE], review_policy=AT_ONCE)
    class_set, assignment = school.class_set([ada, bo]), school.assign(quiz)
    done = ada.do(assignment, slipped(quiz.questions[0]), *map(right, quiz.questions[1:]))
    begun = bo.save(bo.start(assignment), *map(right, quiz.questions[:2]))
    ada.talk(hint_pb2.OpenDialogueRequest(statement="3x + 5 = 26"), "help", "3x = 21")
    family = follow(client, ada)
    link = interest_link_pb2.CreateInterestLinkRequest(draft=interests.analogy())
    model = {"decay": 0.5, "weights": {"recent_right": 1.5}}
    client.mastery.SetMasteryModel(mastery_pb2.SetMasteryModelRequest(model=model))
    client.tenant.SetLimits(tenant_pb2.SetLimitsRequest(limits={"running_jobs": 7}))
    everything = {"page_size": 1000}
    return [
        ("generator.GetJob", {"name": job.name}),
        ("tenant.ListUsage", everything),
        ("pools.GetPool", {"name": job.pool}),
        ("pools.ListItems", {"pool": job.pool, **everything}),
        ("assembler.GetPaper", {"name": paper.name}),
        ("class_sets.GetClassSet", {"name": class_set.name}),
        ("ledgers.ListEntries", {"ledger": "ledgers/9B"}),
        ("people.GetClass", {"name": school.name}),
        ("people.GetParentLink", family.pair),
        ("quizzes.GetQuiz", {"name": quiz.name}),
        ("quizzes.GetAttemptReport", {"attempt": done.name}),
        ("quizzes.GetAttemptReport", {"attempt": begun.name}),
        ("assignments.GetAssignmentSummary", {"name": assignment.name}),
        ("mastery.GetMasteryModel", {}),
        (
            "interest_links.GetInterestLink",
            {"name": client.interest_links.CreateInterestLink(link).link.name},
        ),
        ("learner_data.ExportLearner", {"learner": ada.name, **everything}),
        ("learner_data.ExportLearner", {"learner": bo.name, **everything}),
    ]


def follow(client, learner):
    """The learner sets out on the path, and a parent follows them."""
    family = Family(client, learner)
    own = family.as_child
    client.interests.SetInterests(
        interest_pb2.SetInterestsRequest(chosen=["interests/music"]), **own
    )
    client.diagnoses.StartDiagnosis(diagnosis_pb2.StartDiagnosisRequest(), **own)
    client.practice.GetPractice(practice_pb2.GetPracticeRequest(atom=ATOM), **own)
    client.teach_backs.OpenTeachBack(teach_back_pb2.OpenTeachBackRequest(atom=ATOM), **own)
    said = teach_back_pb2.TellClassmateRequest(atom=ATOM, text="take it away on both sides")
    client.teach_backs.TellClassmate(said, **own)
    family.share(MAP, SCORES)
    family.encourage(note="Well done")
    client.reports.CreateReport(report_pb2.CreateReportRequest(**family.pair))
    programs.eventually(lambda: family.reports()[0].state == report_pb2.REPORT_STATE_SKIPPED)
    return family


def record_store(file, **store):
    with releases.hosted(**store) as address, Client(address) as client:
        rows = [
            {"call": call, "request": request, "response": releases.read(client, call, request)}
            for call, request in fill_store(client)
        ]
    file.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


def record_sqlite(folder, scratch):
    record_store(folder / "sqlite.jsonl", data=scratch / "store")
    with tarfile.open(folder / "sqlite.tar.xz", "w:xz") as archive:
        archive.add(scratch / "store", "store")


def record_postgres(folder):
    server = Postgres()
    try:
        server.start()
        url = server.new_database()
        programs.wellposed("migrate", env={"WELLPOSED_DATABASE_URL": url})
        record_store(folder / "postgres.jsonl", database_url=url)
        dump = server.run("pg_dump", "--no-owner", "-d", url).stdout
        (folder / "postgres.sql.gz").write_bytes(gzip.compress(dump))
    finally:
        server.remove()


def record_files(folder, scratch):
    (folder / "schema.kiln").write_text(SCHEMA, "utf-8")
    (folder / "log.csv").write_text(LOG)
    schemas = ["--schema", "schema.kiln", "--schema", "quadratic"]
    asked = ["--count", 8, "--seed", 1, "--record", "ledger.txt", "--out", scratch / "paper"]
    programs.wellposed("gen", *schemas, *asked, cwd=folder)
    shutil.copy(scratch / "paper/paper.json", folder)
    programs.wellposed("mastery", "fit", "log.csv", "--out", "mastery.json", cwd=folder)
    chances = programs.wellposed(
        "mastery", "predict", "log.csv", "--params", "mastery.json", cwd=folder
    )
    (folder / "chances.txt").write_text(chances.stdout)


def main():
    release = releases.FOLDER / version("wellposed")
    if release.exists():
        sys.exit(f"{release.name} is recorded already: raise the version in pyproject.toml")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (folder := scratch / "release").mkdir()
        record_sqlite(folder, scratch)
        record_postgres(folder)
        record_files(folder, scratch)
        (folder / "surface.txt").write_text("\n".join(sorted(releases.surface())) + "\n")
        image = folder / "protos.binpb"
        subprocess.run(["buf", "build", "--exclude-source-info", "-o", image], check=True)
        shutil.copytree(folder, release, ignore=shutil.ignore_patterns("*.lock"))


if __name__ == "__main__":
    main()
