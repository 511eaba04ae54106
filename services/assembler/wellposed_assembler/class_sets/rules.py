"""What a request for a class set may say."""

from collections.abc import Sequence

from wellposed.v1.assembler_pb2 import CreatePaperRequest
from wellposed.v1.class_set_pb2 import ClassSet, CreateClassSetRequest, Pupil
from wellposed_assembler.papers import rules as paper_rules
from wellposed_runtime.errors import invalid
from wellposed_runtime.resources import checked_name, is_plain

MAX_PUPILS = 200
# A stored set then stays under the 4 MiB that a gRPC client takes by default.
MAX_ITEMS = 5000
MAX_KEY = 300
MAX_NAME = 200
MAX_OWN_LEDGERS = 10


def check_request(request: CreateClassSetRequest) -> None:
    paper_rules.check_request(
        CreatePaperRequest(
            pools=request.pools,
            quotas=request.quotas,
            caps=request.caps,
            ledgers=request.ledgers,
            title=request.title,
            language=request.language,
        )
    )
    each = request.quotas.count or sum(request.quotas.levels.values())
    _check_size(len(request.pupils), len(request.pupils) * each)
    keys = set()
    for number, pupil in enumerate(request.pupils, 1):
        if not is_plain(pupil.pupil, MAX_KEY):
            raise invalid(f"pupil {number} needs a key: one line of 1 to {MAX_KEY} characters")
        if pupil.pupil in keys:
            raise invalid(f"the pupil {pupil.pupil!r} is named twice")
        keys.add(pupil.pupil)
        _check_name(pupil.display_name, number)
        paper_rules.check_ledgers(pupil.ledgers, MAX_OWN_LEDGERS, "a pupil")
    _check_owners(request)


def check_printable(class_set: ClassSet, sheet: int) -> None:
    """The caller may have made or changed the set."""
    sheets = class_set.sheets
    _check_size(len(sheets), sum(len(each.paper.items) for each in sheets))
    if not 0 <= sheet <= len(sheets):
        raise invalid(f"there is no sheet {sheet}; the set has {len(sheets)}")
    for number, each in enumerate(sheets, 1):
        _check_name(each.display_name, number)
    if len({each.paper.language or "en" for each in sheets}) > 1:
        raise invalid("the sheets of a set must all be in one language")


def name_of(pupil: Pupil) -> str:
    return pupil.display_name or pupil.pupil


def _check_size(pupils: int, items: int) -> None:
    if not 1 <= pupils <= MAX_PUPILS:
        raise invalid(f"a class set has 1 to {MAX_PUPILS} pupils, not {pupils:,}")
    if items > MAX_ITEMS:
        raise invalid(f"a class set holds at most {MAX_ITEMS:,} items in all, not {items:,}")


def _check_name(name: str, number: int) -> None:
    if name and not is_plain(name, MAX_NAME):
        raise invalid(f"the name of pupil {number} is not one line of up to {MAX_NAME} characters")


def _check_owners(request: CreateClassSetRequest) -> None:
    """Sheets may share items, so a ledger that two pupils had would get an item twice over."""
    owners = [("the class", request.ledgers)]
    owners += [(repr(pupil.pupil), pupil.ledgers) for pupil in request.pupils]
    users: dict[str, list[str]] = {}
    recorded = []
    for owner, uses in owners:
        for use in uses:
            name = checked_name("ledgers", use.name)
            users.setdefault(name, []).append(owner)
            if not use.read_only:
                recorded.append(name)
    for name in recorded:
        both: Sequence[str] = list(dict.fromkeys(users[name]))
        if len(both) > 1:
            raise invalid(
                f"{name} is named for both {both[0]} and {both[1]}; "
                "a ledger that is recorded in belongs to one pupil, or to the class"
            )
