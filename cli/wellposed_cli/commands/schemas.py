"""`wellposed schemas`."""

import json
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from wellposed_cli import options
from wellposed_cli.options import Language

if TYPE_CHECKING:
    from wellposed.v1.generator_pb2 import BundledSchema

_GRADE = {Language.EN: "Grade {}", Language.ZH: "{} 年级"}
_SIZE = {Language.EN: "{:,} problems", Language.ZH: "{:,} 题"}


def schemas(
    as_json: Annotated[bool, Option("--json", help="Print them as a JSON list.")] = False,
    lang: Annotated[Language, Option(help="The language of titles and prompts.")] = Language.EN,
    server: options.Server = None,
) -> None:
    """List the bundled schemas in teaching order, each with a sample problem.

    `gen --schema` takes any of their names.
    """
    from wellposed.client import pages
    from wellposed.v1.generator_pb2 import ListSchemasRequest
    from wellposed_cli.connect import connect

    with connect(("generator",), server, None) as client:
        listed = pages(client.generator.ListSchemas, ListSchemasRequest())
        rows = [_row(entry, lang) for page in listed for entry in page.schemas]
    print(json.dumps(rows, ensure_ascii=False) if as_json else _as_text(rows, lang))


def _row(entry: "BundledSchema", language: Language) -> dict[str, Any]:
    from wellposed.names import FAMILY_NAMES, VERDICT_NAMES

    wording, sample = entry.schema.translations[language.value], entry.sample
    return {
        "name": entry.name,
        "title": wording.title or entry.schema.title,
        "grade": entry.grade,
        "family": FAMILY_NAMES[entry.schema.family],
        "size": entry.size,
        "levels": dict(sorted(entry.levels.items())),
        "tags": [tag.name for tag in entry.schema.tags],
        "sample": {
            "prompt": wording.prompt or sample.prompt,
            "statement": sample.statement,
            "unknowns": list(sample.unknowns),
            "answers": list(sample.answers),
            "family": FAMILY_NAMES[sample.family],
            "allow": [VERDICT_NAMES[verdict] for verdict in sample.allow],
            "level": sample.level,
        },
    }


def _as_text(rows: list[dict[str, Any]], language: Language) -> str:
    width = max((len(row["name"]) for row in rows), default=0)
    lines, grade = [], None
    for row in rows:
        if row["grade"] != grade:
            grade = row["grade"]
            lines += ["", _GRADE[language].format(grade)]
        size = _SIZE[language].format(row["size"])
        lines += [
            f"  {row['name']:{width}}  {row['title']}",
            f"  {'':{width}}    {row['sample']['statement']}   ({row['family']}, {size})",
        ]
    return "\n".join(lines[1:])
