"""Check what a model job is asked for, and freeze it."""

import hashlib
import json

from wellposed.v1 import generator_pb2 as pb
from wellposed.v1.attempt_pb2 import QuestionKind
from wellposed_generator.writing.masking import masked
from wellposed_runtime.errors import invalid
from wellposed_runtime.resources import checked_name

PROMPT_VERSION = 1
MAX_COUNT = 50
LEVELS = (1, 2, 3, 4, 5)
LANGUAGES = {"en": "English", "zh": "Simplified Chinese"}
_LONGEST = {"topic": 200, "notes": 8000}


def frozen(asked: pb.WritingInput, model: str) -> pb.WritingInput:
    """The input with its defaults filled in, and without contact details."""
    _check(asked)
    snapshot = pb.WritingInput(
        count=asked.count,
        kinds=asked.kinds,
        levels=sorted(set(asked.levels)),
        language=asked.language or "en",
        way=asked.way or pb.WRITING_WAY_STATEMENTS,
        source_pool=asked.source_pool,
        variant=asked.variant,
        model=model,
        prompt_version=PROMPT_VERSION,
    )
    if asked.HasField("topic"):
        snapshot.topic = masked(asked.topic.strip())
    else:
        snapshot.notes = masked(asked.notes.strip())
    return snapshot


def digest(snapshot: pb.WritingInput) -> str:
    """Of all that decides the items. The kinds of question do not: they matter only to a quiz."""
    content = [
        *(snapshot.topic, snapshot.notes, snapshot.count, list(snapshot.levels), snapshot.language),
        *(snapshot.way, snapshot.source_pool, snapshot.variant),
        *(snapshot.model, snapshot.prompt_version),
    ]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]


def _check(asked: pb.WritingInput) -> None:
    subject, text = asked.WhichOneof("subject"), asked.topic or asked.notes
    if subject is None or not text.strip():
        raise invalid("give a topic, or notes")
    if len(text) > _LONGEST[subject]:
        raise invalid(f"the {subject} may have at most {_LONGEST[subject]:,} characters")
    if not 1 <= asked.count <= MAX_COUNT:
        raise invalid(f"count must be from 1 to {MAX_COUNT}, not {asked.count}")
    if len(asked.kinds) > MAX_COUNT or not set(asked.kinds) <= set(QuestionKind.values()) - {0}:
        raise invalid(f"kinds must be at most {MAX_COUNT}, and each fill, choice or judge")
    if strange := set(asked.levels) - set(LEVELS):
        raise invalid(f"there is no level {min(strange)}; levels are 1 to 5")
    if asked.language not in ("", *LANGUAGES):
        raise invalid(f"the language must be one of {', '.join(LANGUAGES)}")
    if asked.way not in pb.WritingWay.values():
        raise invalid("way must be statements, schema or stories")
    if bool(asked.source_pool) != (asked.way == pb.WRITING_WAY_STORIES):
        raise invalid("stories need a source_pool, and the other ways take none")
    if asked.source_pool:
        checked_name("pools", asked.source_pool)
