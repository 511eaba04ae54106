"""`wellposed verify`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from wellposed_cli import exits, options


def verify(
    file: Annotated[Path, Option(metavar="paper.json", help="A paper of ours, or of kiln's.")],
    server: options.Server = None,
) -> None:
    """Solve every problem of a paper again, and check its answers, fingerprints and certificates.

    It needs no schema. It prints a line for each item that fails, and then exits with 1.
    """
    from wellposed import papers
    from wellposed_cli.connect import connect
    from wellposed_cli.formats import paper_file

    paper = paper_file.read(file)
    with connect(("verifier",), server, None) as client:
        failed = papers.failures(paper.items, paper_file.judge(client, paper))
    if failed:
        print(*failed, sep="\n")
        raise Exit(exits.MATHEMATICS_SAYS_NO)
    print(f"All {len(paper.items)} items hold." if len(paper.items) > 1 else "The item holds.")
