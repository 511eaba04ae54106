"""Write `paper.json`. It holds no name, path, time or version, so equal papers are equal bytes."""

import json
from typing import Any

from google.protobuf.json_format import MessageToDict

from wellposed.names import FAMILY_NAMES, VERDICT_NAMES
from wellposed.v1.item_pb2 import Item
from wellposed.v1.paper_pb2 import Paper

FORMAT = "wellposed.paper/1"
# What a model-written item says of its prose.
STORY, FIXED_PROSE = "cross-checked", "fixed"


def item_fields(item: Item) -> dict[str, Any]:
    """An item as it stands in a paper, or in a dump of a pool."""
    fields: dict[str, Any] = {
        "id": item.id,
        "prompt": item.prompt,
        "statement": item.statement,
        "unknowns": list(item.unknowns),
        "answers": list(item.answers),
        "family": FAMILY_NAMES[item.family],
        "allow": [VERDICT_NAMES[verdict] for verdict in item.allow if verdict in VERDICT_NAMES],
        "level": item.level,
        "reasons": list(item.reasons),
        "tags": list(item.tags),
        "fingerprint": item.fingerprint,
        "robust": item.robust,
        "certificate": MessageToDict(item.certificate, preserving_proto_field_name=True),
    }
    if item.HasField("model_written"):
        fields["model_written"] = {
            "model": item.model_written.model,
            "prompt_version": item.model_written.prompt_version,
            "mathematics": "certified",
            "prose": STORY if item.model_written.story else FIXED_PROSE,
        }
    return fields


def dumps(paper: Paper) -> str:
    """The text of a paper's `paper.json`."""
    levels = {str(level): count for level, count in sorted(paper.quotas.levels.items())}
    document = {
        "format": FORMAT,
        "schema_name": paper.schema_name,
        "title": paper.title,
        "seed": paper.seed,
        "language": paper.language,
        "quotas": {"levels": levels} if levels else {"count": paper.quotas.count},
        "caps": [{"tag": cap.name, "cap": cap.cap, "soft": cap.soft} for cap in paper.caps],
        "soft_cap_excess": dict(sorted(paper.soft_cap_excess.items())),
        "items": [item_fields(item) for item in paper.items],
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"
