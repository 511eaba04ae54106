"""A learner's data can be exported whole, and erased without a trace."""

import json
import sqlite3
import unicodedata
from contextlib import closing

import pytest
from sqlalchemy import LargeBinary

from support.calls import refused
from support.families import MAP, Family
from support.programs import eventually
from support.school import AT_ONCE, School, slipped
from wellposed.client import Addresses, Client
from wellposed.v1 import (
    child_pb2,
    class_set_pb2,
    diagnosis_pb2,
    people_pb2,
    practice_pb2,
    report_pb2,
    teach_back_pb2,
)
from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed.v1.ledger_pb2 import CreateLedgerRequest
from wellposed.v1.paper_pb2 import Quotas
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import SERVICES, Settings
from wellposed_tutor.guard import own_data
from wellposed_tutor.parents.export import pages, rows
from wellposed_tutor.tables import layout

NAME, ADDRESS = "Zebedee Quill", "quill@home.example"


def set_for(school, *pupils):
    request = class_set_pb2.CreateClassSetRequest(
        pools=[school.pool], quotas=Quotas(count=2), pupils=pupils
    )
    return school.client.class_sets.CreateClassSet(request).class_set


def erase(client, name):
    client.people.DeleteLearner(people_pb2.DeleteLearnerRequest(name=name))


def busy_family(school):
    """A learner who has used every part of the tutor, in a class with another."""
    client, learner, other = school.client, school.join(display_name=NAME), school.join()
    family = Family(client, learner, contact={"email": ADDRESS})
    ledger = f"ledgers/{learner.name}"
    client.ledgers.CreateLedger(CreateLedgerRequest(name=ledger, request_id="first-ledger"))
    own = {"pupil": learner.name, "display_name": NAME, "ledgers": [LedgerUse(name=ledger)]}
    learner.start(school.assign(set_for(school, own, {"pupil": other.name})))
    quiz = school.quiz(school.paper(ledgers=[ledger]))
    learner.do(quiz, slipped(quiz.questions[0]))
    learner.talk(quiz.questions[1].item.statement, f"I am {NAME}")
    other.talk("2x = 6", "a classmate's words")
    atom = {"atom": "atoms/one-step-add"}
    client.diagnoses.StartDiagnosis(diagnosis_pb2.StartDiagnosisRequest(), **family.as_child)
    client.practice.GetPractice(practice_pb2.GetPracticeRequest(**atom), **family.as_child)
    client.teach_backs.OpenTeachBack(teach_back_pb2.OpenTeachBackRequest(**atom), **family.as_child)
    family.share(MAP)
    family.encourage(note=f"Well done, {NAME}")
    client.reports.CreateReport(report_pb2.CreateReportRequest(**family.pair))
    return family


def tables_holding(folder, *texts):
    found = set()
    for file in folder.glob("*.db"):
        with closing(sqlite3.connect(file)) as store:
            store.text_factory = bytes
            for (table,) in store.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
                cells = (c for row in store.execute(f"SELECT * FROM {table.decode()}") for c in row)
                content = b"\n".join(cell for cell in cells if isinstance(cell, bytes))
                if any(text.encode() in content for text in texts):
                    found.add(table.decode())
    return found


def keys_within(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_within, value.values()))
    return set().union(*map(keys_within, value)) if isinstance(value, list) else set()


@pytest.fixture
def busy(cluster_school):
    return busy_family(cluster_school)


def test_every_table_of_a_learners_is_covered():
    """For a new table, add to guard/own_data.toml, and to READERS if it holds a message."""
    tables = rows.tables()
    assert {*tables, pages.ENTRIES, pages.SHEETS} - own_data.listed().keys() == set()
    for name, table in tables.items():
        columns = {spelling for c in table.c for spelling in (c.name, c.name.removesuffix("_id"))}
        listed = (path for paths in own_data.listed()[name].values() for path in paths)
        assert {path.partition(".")[0] for path in listed} <= columns, name
        stored = {f"{name}.{c.name}" for c in table.c if isinstance(c.type, LargeBinary)}
        assert stored <= rows.READERS.keys()


def test_whatever_names_a_learner_hangs_on_their_row_and_goes_with_it():
    for table in layout.metadata.tables.values():
        owners = [key for key in table.foreign_keys if key.column.table.name in rows.tables()]
        assert all(key.ondelete == "CASCADE" for key in owners), table.name
        naming = {column for column in table.c if "learner" in column.name}
        assert naming <= {key.parent for key in owners}, table.name


def test_an_admin_gets_everything_and_the_learner_all_but_the_secrets(busy, cluster_school):
    whole, own = busy.export(), busy.own_export()
    assert [line["table"] for line in own] == [line["table"] for line in whole]
    assert {line["table"] for line in whole} >= {
        *("tutor_slots", "tutor_dialogues", "tutor_parent_notes", "tutor_reports"),
        *("tutor_practice_problems", "tutor_teach_backs", pages.ENTRIES, pages.SHEETS),
    }
    for full, part in zip(whole, own, strict=True):
        assert {*part["row"], *part["withheld"]} == full["row"].keys()

    told, known = (json.dumps([line["row"] for line in lines]) for lines in (own, whole))
    assert f"I am {NAME}" in told and cluster_school.name in told
    assert "classmate's" not in known and cluster_school.members[1].subject not in known
    [sheet] = (line["row"]["paper"] for line in whole if line["table"] == pages.SHEETS)
    for secret in (ADDRESS, "moved-without", "telling", sheet["items"][0]["answers"][0]):
        assert secret in known and secret not in told
    secrets = {"answer", "answers", "fingerprint", "correct", "tags", "level", "seed", "position"}
    assert secrets <= keys_within(whole) and not secrets & keys_within(own)

    assert busy.own_export(page_size=3) == own
    request = child_pb2.ExportOwnDataRequest(page_token="WyJ0dXRvcl9xdWl6emVzIiwgMF0=")
    with refused("PAGE_TOKEN_INVALID"):
        busy.client.children.ExportOwnData(request, **busy.as_child)


def test_a_learner_gets_their_verdicts_once_the_review_is_released(local_school):
    family = Family(local_school.client, local_school.learner())
    for policy in ({}, {"review_policy": AT_ONCE}):
        quiz = local_school.quiz(local_school.paper(1), **policy)
        family.learner.do(quiz, slipped(quiz.questions[0]))
    lines = [line["row"] for line in family.own_export() if line["table"] == "tutor_observations"]
    assert [line.get("mistake") for line in lines] == [None, "moved-without-sign-change"]


def test_after_erasure_no_row_of_any_service_holds_the_learners_id_or_name(tmp_path):
    with embedded(Settings(SERVICES, Addresses(), data=tmp_path)) as at, Client(at) as client:
        school = School(client)
        family = busy_family(school)
        traces = family.learner.subject, NAME, family.subject, ADDRESS
        assert tables_holding(tmp_path, *traces) >= {"assembler_class_sets", "tutor_dialogues"}
        erase(client, family.learner.name)
        # An event stays in its outbox until it is announced.
        eventually(lambda: not any("outbox" in name for name in tables_holding(tmp_path, *traces)))
        assert tables_holding(tmp_path, *traces) == set()
        assert "assembler_class_sets" in tables_holding(tmp_path, school.members[1].subject)


def test_erasure_takes_a_learners_sheets_and_leaves_their_classmates(school):
    name = f"{school.learner().name}-zoë"
    school.client.people.SaveLearners(people_pb2.SaveLearnersRequest(learners=[{"name": name}]))
    pupil = {"pupil": unicodedata.normalize("NFD", name)}
    shared, alone = set_for(school, pupil, {"pupil": "learners/bo"}), set_for(school, pupil)
    erase(school.client, name)
    sets = school.client.class_sets
    left = sets.GetClassSet(class_set_pb2.GetClassSetRequest(name=shared.name)).class_set
    assert (list(left.sheets), left.sheet_count, left.sharing.items) == ([shared.sheets[1]], 1, 2)
    with refused("CLASS_SET_NOT_FOUND"):
        sets.GetClassSet(class_set_pb2.GetClassSetRequest(name=alone.name))
