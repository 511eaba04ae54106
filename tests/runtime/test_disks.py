"""Stores on a disk that is full or read-only, damaged ones, and a server that is interrupted."""

import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import grpc
import psycopg.errors
import pytest
import sqlalchemy as sa

from local_cluster import cluster
from local_cluster.process import free_port
from support.calls import refused
from support.clusters import Replica
from support.disks import small_disk
from support.programs import eventually, log_lines
from support.schemas import quadratics
from support.school import School
from wellposed.client import Client, Unreachable
from wellposed.v1.generator_pb2 import CreateJobRequest, GetJobRequest
from wellposed_runtime.database import faults

# Its pool takes over a megabyte.
LARGE = quadratics(-70, 70, name="large")
A_LITTLE = 800_000


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path / "disk", kilobytes=30_000) as mounted:
        yield mounted


@pytest.fixture
def check(tmp_path):
    (tmp_path / "large.kiln").write_text(LARGE)
    return "check", "--schema", tmp_path / "large.kiln"


def is_whole(store):
    with closing(sqlite3.connect(store)) as connection:
        return connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_command_says_that_its_temporary_store_is_full_and_leaves_nothing(disk, check):
    disk.fill(leaving=A_LITTLE)
    # Too deep for a socket's path, which must not take the store elsewhere.
    deep = "d" * 100
    (disk.files / deep).mkdir()
    done = disk.wellposed(*check, status=2, env={"TMPDIR": disk.path / deep})
    assert "(TMPDIR): the disk that holds" in done.stderr and "is full" in done.stderr
    assert disk.contents() == {deep: None}


def test_a_store_that_cannot_be_opened_is_named_with_the_cause(disk, check):
    disk.fill()
    assert "store is full" in disk.wellposed(*check, "--data", "store", status=2).stderr
    disk.free()
    disk.make_read_only()
    assert "store is read-only" in disk.wellposed(*check, "--data", "store", status=2).stderr


def test_a_server_on_a_full_disk_says_so_and_goes_on_once_there_is_room(disk, tmp_path):
    server = cluster.Replica("", f"127.0.0.1:{free_port()}", tmp_path, {})
    server.command = disk.inside(*server.command, "--data", "store")
    server.start()
    try:
        with Client(server.address) as client:
            school = School(client)
            paper, learner = school.paper(), school.learner()
            disk.fill(leaving=A_LITTLE // 2)
            with refused("STORE_FULL", "is full") as caught:
                client.generate(LARGE)
            assert caught.value.code is grpc.StatusCode.RESOURCE_EXHAUSTED
            disk.fill()
            with refused("STORE_FULL", "the tutor's store is full"):
                learner.talk("2x + 1 = 7", "help")
            assert client.render(paper.name) and cluster.is_serving(server.address)

            def generated():
                try:
                    return client.generate(LARGE)
                except Unreachable as error:
                    assert error.reason == "STORE_FULL"

            disk.free()
            assert eventually(generated).report.unique == 141 * 70
            assert learner.talk("2x + 1 = 7", "help")[0].turn_count == 1
        assert server.stop() == 0
    finally:
        server.kill()
    assert "store fails" in {line["event"] for line in log_lines(server)}
    for name, content in disk.contents().items():
        if name.endswith(".db"):
            (tmp_path / "copy.db").write_bytes(content)
            assert is_whole(tmp_path / "copy.db")


def test_postgresqls_full_disk_is_the_same_refusal():
    error = sa.exc.OperationalError("INSERT", None, psycopg.errors.DiskFull("could not extend"))
    assert faults.translate(error, "tutor").reason == "STORE_FULL" and faults.is_of_the_disk(error)


def test_another_programs_database_gets_no_tables_of_ours(run):
    with closing(sqlite3.connect("assembler.db")) as foreign:
        foreign.execute("CREATE TABLE marks (x)")
    before = Path("assembler.db").read_bytes()
    complaint = run("check", "--schema", "rational", "--data", ".", status=2).stderr
    assert "assembler.db: it is no assembler's store, and holds the table marks" in complaint
    assert Path("assembler.db").read_bytes() == before
    assert "is a file" in run("migrate", "--data", "assembler.db", status=2).stderr


@pytest.mark.parametrize(
    ("service", "table"), [("generator", "generator_usage"), ("assembler", "assembler_batches")]
)
def test_a_damaged_page_ends_a_job_with_the_cause(run, service, table):
    run("migrate", "--data", ".")
    with closing(sqlite3.connect(f"{service}.db")) as store:
        query = "SELECT rootpage FROM sqlite_master WHERE tbl_name = ?"
        pages = [page for (page,) in store.execute(query, [table])]
        [(size,)] = store.execute("PRAGMA page_size")
    with Path(f"{service}.db").open("r+b") as file:
        for page in pages:
            file.seek((page - 1) * size)
            file.write(b"\xa5" * size)
    complaint = run("check", "--schema", "rational", "--data", ".", status=3).stderr
    assert f"the {service}'s store failed: database disk image is malformed" in complaint


@pytest.mark.slow
def test_a_second_ctrl_c_stops_a_server_at_once_and_its_job_goes_on_later(tmp_path):
    server = Replica("", f"127.0.0.1:{free_port()}", tmp_path, {"WELLPOSED_DRAIN_SECONDS": "3600"})
    server.command += ["--data", str(tmp_path)]
    server.start()
    try:
        with Client(server.address) as client:
            job = client.generator.CreateJob(CreateJobRequest(input={"schema_text": LARGE})).job
            server.running.send_signal(signal.SIGINT)
            eventually(lambda: not cluster.is_serving(server.address))
            assert server.stop(signal.SIGINT) == 0
            assert all(map(is_whole, tmp_path.glob("*.db")))
            server.start()
            asked = GetJobRequest(name=job.name)
            eventually(lambda: client.generator.GetJob(asked).job.report.unique == 141 * 70)
    finally:
        server.kill()
