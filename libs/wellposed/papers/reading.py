"""Read `paper.json`, ours or kiln's.

Reading judges nothing. An item that claims something false is read as it is, for a verifier to
fail, and only a file without the shape of a paper is an error.
"""

import json
import unicodedata
from typing import Any

from google.protobuf.json_format import ParseDict, ParseError

from wellposed import fingerprints
from wellposed.names import FAMILIES, VERDICTS
from wellposed.papers import kiln
from wellposed.papers.fields import Fields, PaperError, shown
from wellposed.papers.writing import FIXED_PROSE, FORMAT, STORY
from wellposed.v1.item_pb2 import FAMILY_UNSPECIFIED, Certificate, Item, ModelWritten
from wellposed.v1.paper_pb2 import Paper
from wellposed.v1.pool_pb2 import Tag

MAX_ITEMS = 1000


def loads(text: str) -> Paper:
    """The paper in a file's text. Raises PaperError if there is none."""
    try:
        return _read_paper(Fields.of(_parse(text), "the paper"))
    except RecursionError:
        raise PaperError("its brackets are nested too deeply") from None


def _read_paper(document: Fields) -> Paper:
    form = document.get("format", str).strip()
    if form not in (FORMAT, kiln.FORMAT):
        raise PaperError(f"the format {shown(form)} is unknown; expected {FORMAT} or {kiln.FORMAT}")
    entries = document.get("items", list)
    if not 1 <= len(entries) <= MAX_ITEMS:
        raise PaperError(f"a paper holds 1 to {MAX_ITEMS:,} items, not {len(entries):,}")
    paper = Paper(
        schema_name=document.get("schema_name", str, ""),
        title=document.get("title", str, ""),
        seed=document.number("seed", bits=64),
    )
    if form == FORMAT:
        _read_request(document, paper)
    for number, entry in enumerate(entries, 1):
        fields = Fields.of(entry, f"item {number}")
        item = _read_item(fields) if form == FORMAT else kiln.read_item(fields)
        item.answers.extend(fields.texts("answers"))
        item.level = fields.number("level")
        item.tags.extend(sorted(fields.texts("tags", [])))
        item.fingerprint = fingerprints.read(item.fingerprint) or item.fingerprint
        paper.items.append(item)
    return paper


def _parse(text: str) -> Any:
    try:
        document = json.loads(text, parse_int=_whole_number, object_pairs_hook=_without_repeats)
        json.dumps(document, ensure_ascii=False).encode()  # an escape can be half a character
    except json.JSONDecodeError as error:
        found = text[error.pos : error.pos + 1]
        what = f"{found!r} ({unicodedata.name(found, 'a control character')})" if found else ""
        raise PaperError(
            f"line {error.lineno}, column {error.colno}: not JSON: {error.msg.lower()}, "
            f"but found {what or 'the end of the file'}"
        ) from None
    except UnicodeEncodeError as error:
        half = ascii(error.object[error.start])
        raise PaperError(f"it holds {half}, which is only half of a character") from None
    return document


def _whole_number(digits: str) -> int:
    try:
        return int(digits)
    except ValueError:
        raise PaperError(f"the number {digits[:20]}... has too many digits") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers differ on which of two values counts, so one could print what we never checked."""
    values: dict[str, Any] = {}
    for name, value in pairs:
        if name in values:
            raise PaperError(f"{shown(name)} stands twice in one object")
        values[name] = value
    return values


def _read_request(document: Fields, paper: Paper) -> None:
    paper.language = document.get("language", str, "").strip()
    quotas = Fields(document.get("quotas", dict, {}), "quotas")
    paper.quotas.count = quotas.number("count")
    levels = Fields(quotas.get("levels", dict, {}), "quotas")
    for level in levels.values:
        if level not in ("1", "2", "3", "4", "5"):
            raise PaperError(f"quotas: {shown(level)} is not a level from 1 to 5")
        paper.quotas.levels[int(level)] = levels.number(level)
    for entry in document.get("caps", list, []):
        cap = Fields.of(entry, "a cap")
        paper.caps.append(
            Tag(name=cap.get("tag", str), cap=cap.number("cap"), soft=cap.get("soft", bool, False))
        )
    excess = Fields(document.get("soft_cap_excess", dict, {}), "soft_cap_excess")
    paper.soft_cap_excess.update({tag: excess.number(tag) for tag in excess.values})


def _read_item(fields: Fields) -> Item:
    allow = fields.texts("allow", [])
    if unknown := [name for name in allow if name not in VERDICTS]:
        raise PaperError(f'{fields.place}: "allow" holds {shown(unknown[0])}, which is no verdict')
    return Item(
        id=fields.get("id", str, ""),
        prompt=fields.get("prompt", str, "{statement}"),
        statement=fields.get("statement", str).strip(),
        unknowns=fields.texts("unknowns"),
        family=FAMILIES.get(fields.get("family", str).strip(), FAMILY_UNSPECIFIED),
        allow=[VERDICTS[name] for name in allow],
        reasons=fields.texts("reasons", []),
        fingerprint=fields.get("fingerprint", str, ""),
        robust=fields.get("robust", bool) if "robust" in fields.values else None,
        certificate=_read_certificate(fields) if "certificate" in fields.values else None,
        model_written=_read_origin(fields) if "model_written" in fields.values else None,
    )


def _read_origin(item: Fields) -> ModelWritten:
    fields = Fields(item.get("model_written", dict), f"{item.place}: model_written")
    prose = fields.get("prose", str)
    if prose not in (STORY, FIXED_PROSE):
        raise PaperError(f'{fields.place}: "prose" must be "{STORY}" or "{FIXED_PROSE}"')
    return ModelWritten(
        model=fields.get("model", str, ""),
        prompt_version=fields.number("prompt_version"),
        story=prose == STORY,
    )


def _read_certificate(fields: Fields) -> Certificate:
    value = fields.values["certificate"]
    try:
        return ParseDict(Fields.of(value, "").values, Certificate())
    except (PaperError, ParseError):
        # No verifier wrote this, so it is kept as a claim that none will agree with.
        return Certificate(normal_form=json.dumps(value))
