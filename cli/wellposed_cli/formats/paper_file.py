"""Read a `paper.json`, and have a verifier judge it."""

from collections.abc import Sequence
from pathlib import Path

from wellposed import papers
from wellposed.client import Client
from wellposed.v1.paper_pb2 import Paper
from wellposed.v1.verifier_pb2 import Judgement, VerifyRequest
from wellposed_cli import files
from wellposed_cli.exits import BadInput

_MEGABYTES = 50


def read(path: Path) -> Paper:
    text, _ = files.read_text(path, _MEGABYTES)
    try:
        return papers.loads(text)
    except papers.PaperError as error:
        raise BadInput(f"{path}: {error}") from None


def judge(client: Client, paper: Paper) -> Sequence[Judgement]:
    return client.verifier.Verify(VerifyRequest(items=paper.items)).judgements
