"""ExportPaper, and the command that calls it."""

import asyncio
import subprocess
import sys
from functools import partial

import pytest

from wellposed import papers as paper_json
from wellposed.client import AsyncClient, Client, WellposedError
from wellposed.v1 import assembler_pb2 as pb
from wellposed.v1.options_pb2 import MakeOptionsResponse, OptionsResult
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.papers import exporting
from wellposed_runtime.errors import Refused

FORMATS = ["pdf", "docx", "latex", "moodle", "qti", "csv"]


def test_the_same_paper_gives_the_same_bytes_wherever_it_is_exported(client, exported, papers):
    for form in FORMATS:
        assert client.export(papers["zh"], form, key=True) == exported("zh", form, key=True)


@pytest.mark.parametrize("form", FORMATS)
def test_a_paper_that_does_not_hold_is_not_exported(local, papers, form):
    papers["en"].items[5].answers.pop()
    with pytest.raises(WellposedError, match="item 6: answer-mismatch") as refusal:
        local.export(papers["en"], form)
    assert refusal.value.reason == "PAPER_NOT_CERTIFIED"


async def test_a_stored_paper_is_exported_by_its_name(private_address):
    async with AsyncClient(private_address) as client:
        paper = await client.make_paper("one_step_add", count=2, seed=1)
        assert await client.export(paper.name, "csv") == await client.export(paper, "csv")
        request = pb.ExportPaperRequest(name=paper.name, format=pb.EXPORT_FORMAT_PDF, key=True)
        file = (await client.assembler.ExportPaper(request)).file
    assert (file.name, file.media_type) == ("answers.pdf", "application/pdf")


@pytest.mark.parametrize(
    ("fields", "reason", "cause"),
    [
        ({"format": 0}, "INVALID_ARGUMENT", "format"),
        ({"format": 99}, "INVALID_ARGUMENT", "format"),
        ({"page_size": 99}, "INVALID_ARGUMENT", "page_size"),
        ({"paper": Paper()}, "INVALID_ARGUMENT", "items"),
        ({"paper": None, "name": "papers/0123"}, "PAPER_NOT_FOUND", "0123"),
    ],
)
def test_a_bad_request_is_told_why(local, papers, fields, reason, cause):
    sound = {"paper": papers["hostile"], "format": pb.EXPORT_FORMAT_CSV}
    with pytest.raises(WellposedError, match=cause) as refusal:
        local.assembler.ExportPaper(pb.ExportPaperRequest(**sound | fields))
    assert refusal.value.reason == reason


def test_the_client_refuses_a_misspelt_option_or_format(local, papers):
    with pytest.raises(TypeError, match="answers"):
        local.export(papers["en"], "pdf", answers=True)
    with pytest.raises(ValueError, match="WORD"):
        local.export(papers["en"], "word")


async def test_a_quiz_is_refused_whole_if_an_item_has_no_options(private_address, papers):
    async def no_options(request):
        return MakeOptionsResponse(results=[OptionsResult(error="none found")] * len(request.rows))

    request = pb.ExportPaperRequest(format=pb.EXPORT_FORMAT_MOODLE)
    async with AsyncClient(private_address) as peers:
        peers.algebra.MakeOptions = no_options
        with pytest.raises(Refused, match="item 1 has no options: none found"):
            await exporting.export(papers["en"], request, peers)


def test_both_clients_give_an_export_longer_than_other_calls(private_address):
    deadlines = []

    def export(_, timeout):
        deadlines.append(timeout)
        return pb.ExportPaperResponse()

    async def from_asyncio():
        async with AsyncClient(private_address) as client:
            client.assembler.ExportPaper = partial(asyncio.to_thread, export)
            await client.export("papers/0123", "moodle")

    asyncio.run(from_asyncio())
    with Client(private_address, timeout=2) as client:
        client.assembler.ExportPaper = export
        client.export("papers/0123", "moodle")
    assert deadlines == [600, 10]


def test_without_typst_pdf_names_the_extra_and_other_formats_work(local, papers, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    monkeypatch.delitem(sys.modules, "wellposed_assembler.formats.exports.pdf", raising=False)
    with pytest.raises(WellposedError, match=r"wellposed\[pdf\]") as refusal:
        local.export(papers["hostile"], "pdf")
    assert refusal.value.reason == "FORMAT_NOT_INSTALLED"
    assert local.export(papers["hostile"], "docx").startswith(b"PK")


def test_an_assembler_starts_without_loading_typst():
    probe = "import sys, wellposed_assembler.service; sys.exit('typst' in sys.modules)"
    subprocess.run([sys.executable, "-c", probe], check=True)


def test_the_command_writes_what_the_service_gives(run, tmp_path, papers, local, exported):
    (tmp_path / "paper.json").write_bytes(local.render(papers["zh"])["paper.json"])
    flags = "--format PDF --key --page-size letter --out new/key.pdf"
    done = run("export", "--file", "paper.json", *flags.split())
    assert "16 certified problems, with the answers," in done.stdout
    written = (tmp_path / "new/key.pdf").read_bytes()
    assert written == exported("zh", "pdf", key=True, page_size="letter")


def test_the_command_spares_the_paper_and_an_earlier_export(run, tmp_path, papers, private_address):
    papers["en"].items[0].answers[:] = ["7"]
    (tmp_path / "paper.json").write_text(paper_json.dumps(papers["en"]), "utf-8")
    (tmp_path / "quiz.xml").write_text("earlier")
    command = ("export", "--file", "paper.json", "--format", "moodle", "--server", private_address)
    assert "item 1: answer-mismatch" in run(*command, "--out", "quiz.xml", status=1).stderr
    assert "the paper itself" in run(*command, "--out", "./paper.json", status=2).stderr
    assert (tmp_path / "quiz.xml").read_text() == "earlier"
