"""For commands that a learner uses: who they are, and what they type."""

import contextlib
import io
import sys
from collections.abc import Iterator
from urllib.parse import quote

from wellposed.client import Client, WellposedError
from wellposed.client.connection import Metadata
from wellposed.text import decode
from wellposed.v1 import people_pb2
from wellposed_cli import connect
from wellposed_cli.exits import BadInput
from wellposed_runtime.access.admission import ACT_AS_HEADER

_GUEST = "guest"


def headers(client: Client, learner: str | None, language: str | None = None) -> Metadata:
    """A learner's own token needs none. Anyone else acts for `learner`, or for a guest.

    Those others also save `language` as the learner's own.
    """
    name, known = f"learners/{learner or _GUEST}", None
    try:
        known = client.people.GetLearner(people_pb2.GetLearnerRequest(name=name)).learner
    except WellposedError as error:
        if error.reason == "PERMISSION_DENIED" and connect.token() and not learner:
            return ()
        if error.reason != "LEARNER_NOT_FOUND":
            raise
    if known is None or language not in (None, known.language):
        called = "" if known else learner or ""
        new = [people_pb2.Learner(name=name, display_name=called, language=language or "")]
        client.people.SaveLearners(people_pb2.SaveLearnersRequest(learners=new))
    return [(ACT_AS_HEADER, quote(f"learner/{learner or _GUEST}"))]


def typed_lines(*, prompt: bool, blank: bool = False) -> Iterator[str]:
    """The lines of standard input, each as soon as it is typed. Blank ones only if asked for."""
    for line in _from_terminal() if prompt and sys.stdin.isatty() else _from_pipe():
        if blank or line.strip():
            if prompt and not sys.stdin.isatty():
                print(f"\n> {line.strip()}")
            yield line.strip()


def _from_terminal() -> Iterator[str]:
    with contextlib.suppress(ImportError):
        # Importing it gives `input` arrow keys, and makes Backspace take whole characters.
        import readline  # noqa: F401
    with contextlib.suppress(EOFError):
        while True:
            yield input("\n> ").encode(errors="replace").decode()


def _from_pipe() -> Iterator[str]:
    source = sys.stdin.buffer
    assert isinstance(source, io.BufferedReader)
    try:
        # UTF-16 cannot be cut into lines before it is decoded, and only a saved file has it.
        whole = b"\0" in source.peek(8)[:8] or source.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
        for piece in [source.read()] if whole else source:
            yield from decode(piece).splitlines()
    except ValueError as error:
        raise BadInput(f"standard input: {error}") from None
