"""A full disk, a read-only folder, Ctrl-C and a closed pipe leave every file whole."""

import os
import signal
from pathlib import Path
from tempfile import TemporaryFile

import pytest
from filelock import FileLock

from support.disks import small_disk
from support.forks import Fork
from support.goldens import GOLDEN
from support.programs import environment, eventually
from support.schemas import quadratics
from wellposed.client import Client
from wellposed.v1.ledger_pb2 import GetLedgerRequest
from wellposed_cli import files
from wellposed_cli.learning.folder import Folder
from wellposed_cli.publishing import single
from wellposed_cli.publishing.destination import FILES, Destination

# A shell starts its background jobs with Ctrl-C ignored.
IN_FRONT = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
PAPER = GOLDEN / "quadratic" / "paper.json"
GEN = (
    "gen",
    "--schema=small.kiln",
    "--count=2",
    "--seed=1",
    "--out=old",
    "--force",
    "--record=seen.txt",
)
WRITERS = {
    "gen": GEN,
    "copies": (*GEN, "--copies=2"),
    "parallel": ("parallel", "--schema=quadratic", f"--file={PAPER}", "--out=new/b"),
    "export": ("export", f"--file={PAPER}", "--format=csv", "--out=old/paper.json"),
    "dump": ("check", "--schema=small.kiln", "--json", "--dump=old/paper.json"),
    "fit": ("mastery", "fit", "log.csv", "--out=old/paper.json"),
}


def furnish(folder):
    (folder / "small.kiln").write_text(quadratics(2, 6))
    (folder / "log.csv").write_text("learner,skill,correct\n" + "a,s,1\nb,s,0\n" * 20)
    (folder / "seen.txt").write_text("1,-5,6\n")
    (folder / "old").mkdir()
    for name in FILES:
        (folder / "old" / name).write_text(f"the earlier {name}")


def without_locks(contents):
    return {name: content for name, content in contents.items() if not name.endswith(".lock")}


def contents_of(folder):
    found = {str(path): path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    return without_locks(found)


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path, kilobytes=512) as mounted:
        furnish(mounted.files)
        yield mounted


@pytest.fixture
def start(tmp_path, private_address):
    """Starts a command, and gives it with a function that reads its standard error so far."""
    furnish(tmp_path)
    started = []
    with TemporaryFile() as nothing, TemporaryFile() as errors:

        def command(*arguments, output=nothing):
            settings = environment(WELLPOSED_SERVER=private_address)
            streams = [nothing, output, errors]
            started.append(Fork(arguments, streams, tmp_path, settings, IN_FRONT))
            return started[-1], lambda: os.pread(errors.fileno(), 10_000, 0).decode()

        yield command
        for process in started:
            process.kill()


@pytest.mark.parametrize("command", WRITERS)
def test_a_disk_that_takes_nothing_is_named_and_keeps_what_it_had(disk, private_address, command):
    before, arguments = disk.contents(), (*WRITERS[command], f"--server={private_address}")
    # Where several files are written, the first few fit.
    disk.fill(leaving=20_000 if command in ("gen", "copies", "parallel") else 0)
    said = disk.wellposed(*arguments, status=2).stderr
    assert said.startswith(("error: old/", "error: new/b/"))
    assert said.endswith(": No space left on device\n")
    assert without_locks(disk.contents()) == before

    disk.free()
    disk.make_read_only()
    said = disk.wellposed(*arguments, status=2).stderr
    assert said.startswith(("error: old", "error: new/b", "error: seen.txt"))
    assert said.endswith(": Read-only file system\n")
    assert without_locks(disk.contents()) == before


def test_no_paper_is_written_when_only_its_ledger_cannot_be(
    disk, tmp_path_factory, private_address
):
    out, before = tmp_path_factory.mktemp("roomy") / "week", disk.contents()
    disk.fill()
    done = disk.wellposed(*GEN, f"--out={out}", f"--server={private_address}", status=2)
    assert done.stderr == "error: seen.txt: No space left on device\n"
    assert not out.exists() and without_locks(disk.contents()) == before


def test_a_learners_page_is_kept_when_the_next_does_not_fit(disk, monkeypatch):
    # Resolving would lead out of the disk's namespace, and there is no link to follow.
    monkeypatch.setattr(Path, "resolve", lambda path: path)
    folder = Folder(disk.files / "mia")
    page = folder.save("lesson.html", b"the lesson")
    disk.fill()
    assert folder.save("lesson.html", bytes(100_000)) is None
    assert [path.read_bytes() for path in page.parent.iterdir()] == [b"the lesson"]


@pytest.mark.parametrize("more", [(), ("--copies=2",)])
def test_ctrl_c_among_the_drafts_changes_nothing(start, tmp_path, private_address, tenant, more):
    # A pipe that nobody reads holds the command once the first of the paper's files is drafted.
    (tmp_path / "old/answers.html").unlink()
    os.mkfifo(tmp_path / "old/answers.html")
    before = contents_of(tmp_path)
    process, errors = start(*GEN, *more, f"--ledger={tenant}")
    eventually(lambda: list(tmp_path.glob("old/.work*")) and is_held_by_a_pipe(process))
    process.send_signal(signal.SIGINT)
    assert (process.wait(60), errors()) == (130, "interrupted\n")
    assert contents_of(tmp_path) == before
    with Client(private_address) as client:
        stored = client.ledgers.GetLedger(GetLedgerRequest(name=f"ledgers/{tenant}")).ledger
    assert stored.entry_count == 0


def is_held_by_a_pipe(process):
    """Python would not see a signal that came just before it began to wait."""
    return Path(f"/proc/{process.pid}/stat").read_text().rsplit(")")[-1].split()[0] == "S"


def test_a_command_says_whose_turn_it_awaits_and_can_be_stopped(start, tmp_path):
    before = contents_of(tmp_path)
    with FileLock(tmp_path / ".seen.txt.lock"):
        process, errors = start(*GEN)
        eventually(lambda: "waiting for another command to finish with seen.txt" in errors())
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert contents_of(tmp_path) == before


@pytest.fixture
def publish(tmp_path, private_address, tenant):
    """Publishes over the earlier paper, and gives the count in the stored ledger afterwards."""
    furnish(tmp_path)
    to = Destination(tmp_path / "old", True, [], tmp_path / "seen.txt", [tenant], None, False)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)

    def failing(expected):
        with Client(private_address) as client:
            with pytest.raises(expected):
                single.publish(client, ["quadratic"], {"count": 2, "seed": 1}, to)
            request = GetLedgerRequest(name=f"ledgers/{tenant}")
            return client.ledgers.GetLedger(request).ledger.entry_count

    yield failing
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_waits_for_the_files_to_take_their_places(publish, tmp_path, monkeypatch, capsys):
    def interrupted(draft, target):
        signal.raise_signal(signal.SIGINT)
        draft.rename(target)

    monkeypatch.setattr(Path, "replace", interrupted)
    assert publish(KeyboardInterrupt) == 2
    assert not any(b"the earlier" in (tmp_path / "old" / name).read_bytes() for name in FILES)
    assert len((tmp_path / "seen.txt").read_text().split()) == 3
    assert "Wrote 2 certified problems" in capsys.readouterr().out


def test_a_paper_that_is_partly_in_place_stays_on_record(publish, tmp_path, monkeypatch, capsys):
    def failing_at_the_key(draft, target):
        if target.name == "answers.html":
            raise OSError(5, "Input/output error")
        draft.rename(target)

    monkeypatch.setattr(Path, "replace", failing_at_the_key)
    assert publish(OSError) == 2
    assert len((tmp_path / "seen.txt").read_text().split()) == 3
    assert "may hold a part of the new paper" in capsys.readouterr().err


def test_ctrl_c_halfway_through_a_file_keeps_the_earlier_one(tmp_path):
    (tmp_path / "pool").write_text("earlier")
    with pytest.raises(KeyboardInterrupt), files.replacing(tmp_path / "pool") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("arguments", [GEN, ("steps", "--batch=many.jsonl")])
def test_output_that_nobody_takes_is_no_bug_and_no_verdict(start, tmp_path, arguments):
    """A little output fails only when it is flushed at the end, and much fails on the way."""
    (tmp_path / "many.jsonl").write_text("{}\n" * 2000)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        process, errors = start(*arguments, output=closed)
    assert (process.wait(60), errors()) == (141, "")
    with Path("/dev/full").open("wb") as full:
        process, errors = start(*arguments, output=full)
    assert process.wait(60) == 2
    assert errors().endswith("error: cannot write the output: No space left on device\n")
