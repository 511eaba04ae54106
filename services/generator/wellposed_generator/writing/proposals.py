"""From a model's statements, or its schema, to candidates that hold none of its prose."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from wellposed.names import FAMILIES, FAMILY_NAMES, VERDICT_NAMES
from wellposed.v1.generator_pb2 import WritingInput
from wellposed.v1.item_pb2 import VERDICT_WELL_POSED, Family, Item, ModelWritten
from wellposed.v1.pool_pb2 import SchemaInfo, Tag, Wording
from wellposed.v1.verifier_pb2 import Judgement
from wellposed_generator import expansion, schema
from wellposed_generator.expansion.shuffle import shuffled
from wellposed_generator.expansion.space import Space
from wellposed_generator.writing.inputs import LEVELS
from wellposed_generator.writing.outcomes import Fault

TAG = "model-written"
_PROMPT = "Solve {statement}"
_MOST_COMBINATIONS = 1_000_000
_MOST_CANDIDATES = 300
_LONGEST_STATEMENT = 200
_WORDS = re.compile("sqrt|root|and|or")
_NAMING = re.compile(r"^\s*[A-Za-z]\s*=")
_ALONE, _NUMBER = "[A-Za-z]", r"-?[\d./]+"
_SOLVED = re.compile(rf"{_ALONE}[<>=]+{_NUMBER}|{_NUMBER}[<>=]+{_ALONE}([<>=]+{_NUMBER})?")


@dataclass(frozen=True)
class Proposal:
    """All that is kept of what a model says about a problem."""

    statement: str
    answers: Sequence[str]
    family: Family.ValueType
    level: int


def of_statements(reply: Mapping[str, Any]) -> list[Proposal]:
    """An answer may name its unknown, as in "x = 7"."""
    return [
        Proposal(
            " ".join(problem["statement"].split()),
            [_NAMING.sub("", answer).strip() for answer in problem["answers"]],
            FAMILIES[reply["family"]],
            int(problem["level"]),
        )
        for problem in reply["problems"]
    ]


def of_schema(text: str, tick: Callable[[], None]) -> list[Proposal] | Fault:
    """A sample of its candidates, in an order whose start is spread over them all."""
    try:
        loaded = schema.load(text)
        if Space(loaded).size > _MOST_COMBINATIONS:
            return Fault("invalid-schema", f"it has over {_MOST_COMBINATIONS:,} combinations")
        indices = expansion.plan(loaded, _MOST_CANDIDATES, tick).indices
        if not indices:
            return Fault("invalid-schema", "no combination passes 'require'")
        items = expansion.build(loaded, [indices[place] for place in shuffled(len(indices))])
    except schema.SchemaError as error:
        return Fault("invalid-schema", f"line {error.line}, column {error.column}: {error.message}")
    return [Proposal(item.statement, list(item.answers), item.family, item.level) for item in items]


def candidate(proposal: Proposal, asked: WritingInput) -> Item | Fault:
    """The item to verify. It waives no verdict, whatever a schema of the model's allowed."""
    statement, levels = proposal.statement, list(asked.levels or LEVELS)
    if max(map(len, (statement, *proposal.answers))) > _LONGEST_STATEMENT:
        return Fault("malformed", f"it is longer than {_LONGEST_STATEMENT} characters")
    if proposal.level not in levels:
        return Fault("wrong-level", f"its level is {proposal.level}, and not one of {levels}")
    if any(_SOLVED.fullmatch(part) for part in re.sub(r"[ ()]", "", statement).split(";")):
        return Fault("already-solved", "it states its own answer")
    return Item(
        id=item_id(statement),
        prompt=_PROMPT,
        statement=statement,
        unknowns=sorted(set(re.findall(_ALONE, _WORDS.sub("", statement)))),
        answers=proposal.answers,
        family=proposal.family,
        level=proposal.level,
        tags=[TAG],
        model_written=ModelWritten(model=asked.model, prompt_version=asked.prompt_version),
    )


def fault_of(item: Item, found: Judgement, accepted: Collection[Item]) -> Fault | None:
    """Why a judged candidate cannot join those that are accepted already."""
    if found.verdict != VERDICT_WELL_POSED:
        return Fault(VERDICT_NAMES.get(found.verdict, "undecidable"), found.detail)
    for other in accepted:
        if other.fingerprint == found.fingerprint:
            return Fault("duplicate", f"it repeats {other.statement}")
        if other.family != item.family:
            return Fault("wrong-family", f"the job's problems are {FAMILY_NAMES[other.family]}")
    return None


def item_id(*texts: str) -> str:
    return blake2b("\n".join(texts).encode(), digest_size=8).hexdigest()


def describe(family: Family.ValueType, *, stories: bool) -> SchemaInfo:
    """The words of a model job's pool, which are all ours."""
    zh = Wording(title="应用题") if stories else Wording(title="练习", prompt="求解：{statement}")
    return SchemaInfo(
        name="model_stories" if stories else "model_problems",
        title="Word problems" if stories else "Practice problems",
        family=family,
        tags=[Tag(name=TAG)],
        translations={"zh": zh},
        stories=stories,
    )
