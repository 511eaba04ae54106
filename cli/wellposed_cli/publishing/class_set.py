"""From schemas and pupils to a class set's files: a folder for each sheet, and two for all."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from typer import Exit

from wellposed.client import Client, WellposedError
from wellposed.client.requests import PaperOptions, paper_request
from wellposed.v1 import class_set_pb2 as pb
from wellposed.v1.generator_pb2 import JobInput
from wellposed.v1.ledger_pb2 import GetLedgerRequest
from wellposed_cli import exits
from wellposed_cli.exits import BadInput, warn
from wellposed_cli.formats import roster_file
from wellposed_cli.formats.ledger_file import LedgerFile
from wellposed_cli.publishing import delivery
from wellposed_cli.publishing.destination import Destination

MAX_PUPILS = 200
_NAMES_SHOWN = 5


def numbered(copies: int) -> list[pb.Pupil]:
    if not 1 <= copies <= MAX_PUPILS:
        raise BadInput(f"--copies: a class set has 1 to {MAX_PUPILS} sheets, not {copies:,}")
    return [pb.Pupil(pupil=str(number)) for number in range(1, copies + 1)]


def from_roster(path: Path, to: Destination) -> list[pb.Pupil]:
    entries = roster_file.read(path)
    if len(entries) > MAX_PUPILS:
        raise BadInput(f"{path}: a class set has 1 to {MAX_PUPILS} pupils, not {len(entries):,}")
    namesakes = Counter(entry.name for entry in entries)
    first_lines: dict[str, int] = {}
    pupils = []
    for number, entry in enumerate(entries, 1):
        key = entry.id or entry.name
        if (first := first_lines.setdefault(key, entry.line)) != entry.line:
            twice = f"{path}:{entry.line}: {key!r} is on line {first} too"
            if to.pupil_ledgers is not None:
                # Going by their order would swap their ledgers when the list is sorted.
                raise BadInput(
                    f"{twice}, and each pupil needs a ledger of their own; "
                    "add an initial to the name, or a column ID with a different value for each"
                )
            warn(f"{twice}; each row gets a sheet")
        shown = (
            f"{entry.name} ({entry.id})" if entry.id and namesakes[entry.name] > 1 else entry.name
        )
        pupil = pb.Pupil(pupil=str(number), display_name=shown)
        if to.pupil_ledgers is not None:
            pupil.pupil = f"{to.pupil_ledgers.removeprefix('ledgers/').strip('/')}/{key}"
            pupil.ledgers.append(to.use(pupil.pupil))
        pupils.append(pupil)
    return pupils


def publish(
    client: Client,
    schemas: Sequence[JobInput],
    options: PaperOptions,
    pupils: Sequence[pb.Pupil],
    to: Destination,
) -> None:
    pools = delivery.fill_pools(client, schemas)
    newcomers = [pupil.display_name for pupil in pupils if _is_new(client, pupil)]

    def make(book: LedgerFile | None) -> delivery.Made:
        class_set = _create(client, pools, options | to.options(book), pupils)
        fingerprints = _fingerprints(class_set.sheets)
        recorded = [(use, fingerprints) for use in to.uses()]
        for pupil, sheet in zip(pupils, class_set.sheets, strict=True):
            recorded += [(use, _fingerprints([sheet])) for use in pupil.ledgers]
        return delivery.Made(
            class_set.name,
            fingerprints,
            recorded,
            render=lambda: _render(client, class_set),
            summarise=lambda: _summarise(class_set, to),
        )

    delivery.deliver(client, make, to)
    if 0 < len(newcomers) < len(pupils):
        warn(f"nothing was on record for {_listed(newcomers)}; a changed name or ID starts anew")


def _is_new(client: Client, pupil: pb.Pupil) -> bool:
    requests = [GetLedgerRequest(name=use.name) for use in pupil.ledgers]
    try:
        return not any(client.ledgers.GetLedger(each).ledger.entry_count for each in requests)
    except WellposedError as error:
        if error.reason != "LEDGER_NOT_FOUND":
            raise
        return True


def _create(
    client: Client, pools: Sequence[str], options: PaperOptions, pupils: Sequence[pb.Pupil]
) -> pb.ClassSet:
    # The two requests name their common fields alike.
    asked = {field.name: value for field, value in paper_request(pools, options).ListFields()}
    request = pb.CreateClassSetRequest(pupils=pupils, **asked)
    try:
        return client.class_sets.CreateClassSet(request).class_set
    except WellposedError as error:
        if error.reason != "NO_SUCH_CLASS_SET":
            raise
        print(f"error: no such class set exists.\n{error}", file=sys.stderr)
        if "pupil" in error.metadata:
            print("See --max-age.", file=sys.stderr)
        elif request.ledgers or request.exclude_fingerprints:
            print("See --pupil-ledgers.", file=sys.stderr)
        raise Exit(exits.MATHEMATICS_SAYS_NO) from None


def _render(client: Client, class_set: pb.ClassSet) -> dict[str, bytes]:
    requests = {"": pb.RenderClassSetRequest(class_set=class_set)}
    for number, sheet in enumerate(class_set.sheets, 1):
        alone = pb.ClassSet(sheets=[sheet])
        requests[f"{number}/"] = pb.RenderClassSetRequest(class_set=alone, sheet=1)
    return {
        folder + file.name: file.content
        for folder, request in requests.items()
        for file in client.class_sets.RenderClassSet(request).files
    }


def _fingerprints(sheets: Sequence[pb.Sheet]) -> list[str]:
    return list(dict.fromkeys(item.fingerprint for sheet in sheets for item in sheet.paper.items))


def _summarise(class_set: pb.ClassSet, to: Destination) -> None:
    sheets = class_set.sheets
    if over := [str(n) for n, sheet in enumerate(sheets, 1) if sheet.paper.soft_cap_excess]:
        warn(f"a soft cap is exceeded on sheet{'s' * (len(over) > 1)} {_listed(over)}; see the key")
    count, each = len(sheets), len(sheets[0].paper.items)
    print(
        f"Wrote {count} sheet{'s' * (count != 1)} of {each} certified problem{'s' * (each != 1)} "
        f"with seed {class_set.seed}:"
    )
    print(f"  {to.out / 'worksheets.html'}\n  {to.out / 'answers.html'}")
    if sheets[0].display_name:
        for number, sheet in enumerate(sheets, 1):
            print(f"  {to.out / str(number)}/  {sheet.display_name}")
    else:
        print(f"  {to.out / '1'}/" + f" to {to.out / str(count)}/" * (count > 1))
    print(_in_words(class_set.sharing))


def _in_words(sharing: pb.Sharing) -> str:
    if not sharing.shared_items:
        return "No problem is on two sheets."
    return (
        f"Problems on more than one sheet: {sharing.shared_items:,} of {sharing.distinct_items:,}. "
        f"None is on more than {sharing.most_sheets_per_item}, "
        f"and no two sheets have more than {sharing.most_in_common} in common."
    )


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + f" and {more} more" * (more > 0)
