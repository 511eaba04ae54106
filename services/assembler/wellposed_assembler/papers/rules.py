"""What a request for a paper may say, and which caps and words follow from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from wellposed.names import FAMILY_NAMES
from wellposed.papers.reading import MAX_ITEMS
from wellposed.v1.assembler_pb2 import CreatePaperRequest, LedgerUse
from wellposed.v1.item_pb2 import Item
from wellposed.v1.paper_pb2 import Gap, Paper, Quotas, Shortfall
from wellposed.v1.pool_pb2 import Pool, SchemaInfo, Wording
from wellposed_assembler import selection
from wellposed_assembler.formats.wording import LANGUAGES
from wellposed_assembler.selection import Cap, Source
from wellposed_runtime.errors import Invalid, invalid

MAX_POOLS = 100
MAX_LEDGERS = 100
MAX_TITLE = 200
LEVELS = range(1, 6)
_GAPS_TOLD = 12


def check_request(request: CreatePaperRequest) -> None:
    if not 1 <= len(request.pools) <= MAX_POOLS:
        raise invalid(f"a paper draws on 1 to {MAX_POOLS} pools, not {len(request.pools)}")
    if len(set(request.pools)) < len(request.pools):
        raise invalid("the same schema's pool is named twice")
    check_ledgers(request.ledgers, MAX_LEDGERS, "a request")
    if len(request.title) > MAX_TITLE:
        raise invalid(f"the title is longer than the limit of {MAX_TITLE} characters")
    if any(cap < 0 for cap in request.caps.values()):
        raise invalid("a cap cannot be negative")
    check_language(request.language)
    match request.WhichOneof("demand"):
        case None:
            raise invalid("give quotas, or a paper to make a parallel form of")
        case "quotas":
            _check_quotas(request.quotas.count, request.quotas.levels)
        case _ if request.caps:
            raise invalid("a parallel form has its original's tags, so it takes no caps")


def check_ledgers(uses: Sequence[LedgerUse], most: int, who: str) -> None:
    if len(uses) > most:
        raise invalid(f"{who} may name at most {most} ledgers")
    if any(use.HasField("max_age") and use.max_age.ToNanoseconds() < 0 for use in uses):
        raise invalid("a ledger's max_age cannot be negative")


def _check_quotas(count: int, levels: Mapping[int, int]) -> None:
    if count and levels:
        raise invalid("give a count or levels, not both")
    for level, quota in sorted(levels.items()):
        if level not in LEVELS:
            raise invalid(f"there is no level {level}; levels are 1 to 5")
        if quota < 0:
            raise invalid(f"level {level} cannot have {quota} items")
    check_size(count or sum(levels.values()))


def check_size(count: int) -> None:
    if not 1 <= count <= MAX_ITEMS:
        raise invalid(f"a paper holds 1 to {MAX_ITEMS:,} items, not {count:,}")


def check_language(language: str) -> None:
    if language and language not in LANGUAGES:
        raise invalid(f"unknown language {language[:20]!r}; expected {' or '.join(LANGUAGES)}")


def caps_for(schemas: Iterable[SchemaInfo], overrides: Mapping[str, int]) -> list[Cap]:
    """A tag counts across the whole paper, so of two schemas' caps on it the lower holds."""
    tags = [tag for schema in schemas for tag in schema.tags]
    known = sorted({tag.name for tag in tags})
    if unknown := sorted(overrides.keys() - known):
        message = f"no item can have the tag {unknown[0]!r}; the tags are: {', '.join(known)}"
        raise Invalid("TAG_UNKNOWN", message if known else message + "none", tag=unknown[0])
    limits = {(name, False): cap for name, cap in overrides.items()}
    for tag in tags:
        if tag.HasField("cap") and tag.name not in overrides:
            limits[tag.name, tag.soft] = min(tag.cap, limits.get((tag.name, tag.soft), tag.cap))
    return [Cap(name, limit, soft) for (name, soft), limit in sorted(limits.items())]


def sources_of(schemas: Iterable[SchemaInfo]) -> list[Source]:
    return [Source(schema.name, FAMILY_NAMES[schema.family]) for schema in schemas]


def demand_of(quotas: Quotas) -> int | dict[int, int]:
    return _levels(quotas) or quotas.count


def note_terms(
    paper: Paper, quotas: Quotas, caps: Iterable[Cap], excess: Mapping[str, int]
) -> None:
    """Write into a paper what was asked of it, and where it fell short."""
    paper.quotas.count = quotas.count
    paper.quotas.levels.update(_levels(quotas))
    for cap in caps:
        paper.caps.add(name=cap.tag, cap=cap.limit, soft=cap.soft)
    paper.soft_cap_excess.update(excess)


def note_origins(
    paper: Paper, pools: Sequence[Pool], picks: Sequence[tuple[selection.Group, int]]
) -> None:
    for source, pool in enumerate(pools):
        if numbers := [n for n, (group, _) in enumerate(picks, 1) if group.source == source]:
            paper.origins.add(pool=pool.name, schema_name=pool.schema.name, item_numbers=numbers)


def _levels(quotas: Quotas) -> dict[int, int]:
    return {level: count for level, count in sorted(quotas.levels.items()) if count}


def shortfall_of(gaps: Sequence[selection.Gap]) -> Shortfall:
    return Shortfall(gaps=[Gap(**asdict(gap)) for gap in gaps[:_GAPS_TOLD]])


def title_for(schemas: Sequence[SchemaInfo], language: str) -> str:
    titles = (_wording(schema, language).title or schema.title or schema.name for schema in schemas)
    return " · ".join(dict.fromkeys(titles))


def translate(item: Item, schema: SchemaInfo, language: str) -> Item:
    wording, translated = _wording(schema, language), Item()
    translated.CopyFrom(item)
    translated.prompt = wording.prompt or item.prompt
    translated.reasons[:] = [wording.reasons.get(reason, reason) for reason in item.reasons]
    return translated


def _wording(schema: SchemaInfo, language: str) -> Wording:
    return schema.translations.get(language) or Wording()
