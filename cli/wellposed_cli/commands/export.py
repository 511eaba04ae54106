"""`wellposed export`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from wellposed_cli import options
from wellposed_cli.exits import BadInput


def export(
    file: Annotated[Path, Option(metavar="paper.json", help="A paper of ours, or of kiln's.")],
    format: Annotated[
        Literal["pdf", "docx", "latex", "moodle", "qti", "csv"],
        Option(case_sensitive=False, help="`docx` is for Word, and `qti` for Canvas."),
    ],
    out: Annotated[Path, Option(metavar="FILE", dir_okay=False, help="The file to write.")],
    key: Annotated[
        bool, Option("--key", help="Write the key, with worked steps, in place of the sheet.")
    ] = False,
    page_size: Annotated[
        Literal["a4", "letter"], Option(case_sensitive=False, help="For pdf, docx and latex.")
    ] = "a4",
    all_choice: Annotated[
        bool, Option("--all-choice", help="For moodle and qti: no typed numbers, only choices.")
    ] = False,
    server: options.Server = None,
) -> None:
    """Write a paper as PDF, Word, LaTeX, a quiz for Moodle or Canvas, or CSV.

    Every problem is solved again first. If one fails, it writes nothing and exits with 1.
    The formats moodle, qti and csv always hold the answers.
    """
    from wellposed_cli import files
    from wellposed_cli.connect import connect
    from wellposed_cli.formats import paper_file

    paper = paper_file.read(file)
    if out.is_file() and out.samefile(file):
        raise BadInput(f"{out} is the paper itself; give --out another name")
    with connect(("assembler", "verifier"), server, None) as client:
        content = client.export(paper, format, key=key, page_size=page_size, all_choice=all_choice)
    with files.replacing(out) as written:
        written.write(content)
    # A device may be standard output itself.
    if out.is_file():
        count = len(paper.items)
        answers = ", with the answers," if key or format in ("moodle", "qti", "csv") else ""
        print(f"Wrote {count} certified problem{'s' * (count != 1)}{answers} to {out}")
