"""From schemas to one paper's files in a folder."""

import json
from collections.abc import Sequence

from wellposed.client import Client
from wellposed.client.requests import PaperOptions
from wellposed.v1.generator_pb2 import JobInput
from wellposed.v1.paper_pb2 import Paper
from wellposed_cli.exits import warn
from wellposed_cli.formats.ledger_file import LedgerFile
from wellposed_cli.publishing import delivery
from wellposed_cli.publishing.destination import Destination


def publish(
    client: Client, schemas: Sequence[JobInput], options: PaperOptions, to: Destination
) -> None:
    pools = delivery.fill_pools(client, schemas)

    def make(book: LedgerFile | None) -> delivery.Made:
        paper = client.assemble(pools, **(options | to.options(book)))
        fingerprints = [item.fingerprint for item in paper.items]
        return delivery.Made(
            paper.name,
            fingerprints,
            recorded=[(use, fingerprints) for use in to.uses()],
            render=lambda: client.render(paper),
            summarise=lambda: _summarise(paper, to),
        )

    delivery.deliver(client, make, to)


def _summarise(paper: Paper, to: Destination) -> None:
    for tag, excess in sorted(paper.soft_cap_excess.items()):
        name = json.dumps(tag, ensure_ascii=False)
        warn(f"the soft cap on {name} is exceeded by {excess}; no paper exceeds the caps by less")
    count = len(paper.items)
    print(f"Wrote {count} certified problem{'s' * (count != 1)} with seed {paper.seed}:")
    for name in to.file_names():
        print(f"  {to.out / name}")
