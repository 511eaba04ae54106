"""The consistency gate, which a link must pass before an author can approve it."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import Final

from wellposed.client import AsyncClient
from wellposed.v1 import interest_link_pb2 as pb
from wellposed.v1.item_pb2 import Item
from wellposed_tutor.guard import Gate, Secret
from wellposed_tutor.languages import LANGUAGES
from wellposed_tutor.path import atoms, pools
from wellposed_tutor.path.atoms import Atom
from wellposed_tutor.path.interests import drafts, fitting, texts
from wellposed_tutor.path.interests.fitting import Fit
from wellposed_tutor.path.lessons import content as lessons

_SAMPLE_SIZE: Final = 300
# An atom has a shape for each pattern of signs, so no story fits most of its items.
_ONE_IN: Final = 50
_SAMPLES_SHOWN: Final = 3


async def check(peers: AsyncClient, draft: pb.InterestLinkDraft) -> pb.InterestLinkCheck:
    if findings := drafts.findings(draft):
        return pb.InterestLinkCheck(findings=findings)
    atom = atoms.load().named(draft.atom)
    if draft.type == pb.INTEREST_LINK_TYPE_ANALOGY:
        return await _analogy(peers, draft, atom)
    # A fixed seed, so that the same draft always gets the same report.
    return await _story(peers, draft, await pools.draw(peers, atom, _SAMPLE_SIZE, seed=0))


async def _analogy(
    peers: AsyncClient, draft: pb.InterestLinkDraft, atom: Atom
) -> pb.InterestLinkCheck:
    rows = [
        (Secret(statement), texts.of(draft, language))
        for which in lessons.EXPLANATIONS
        for statement in lessons.statements(atom.id, which)
        for language in LANGUAGES
    ]
    passed = await Gate(peers).screen(rows)
    stopped = {secret.problem for (secret, _), text in zip(rows, passed, strict=True) if not text}
    findings = [f"the guard stops it beside the lesson's {each}" for each in sorted(stopped)]
    return pb.InterestLinkCheck(passed=not findings, findings=findings)


async def _story(
    peers: AsyncClient, draft: pb.InterestLinkDraft, items: Sequence[Item]
) -> pb.InterestLinkCheck:
    if any(item.allow for item in items):
        finding = "this atom asks how many solutions there are, which a story would give away"
        return pb.InterestLinkCheck(findings=[finding])
    misfits = Counter[str]()

    def kept(fits: Sequence[Fit]) -> list[Fit]:
        misfits.update(fit.misfit for fit in fits if fit.misfit)
        return [fit for fit in fits if not fit.misfit]

    fits = kept(await asyncio.to_thread(lambda: [fitting.proposed(draft, each) for each in items]))
    fits = kept(await fitting.confirmed(peers, draft, fits))
    fits = kept(await _screened(peers, draft, fits))
    needed = -(-len(items) // _ONE_IN)
    shortfall = f"it fits {len(fits)} of {len(items)} items of the atom, and must fit {needed}"
    return pb.InterestLinkCheck(
        passed=len(fits) >= needed,
        findings=[shortfall] if len(fits) < needed else [],
        tried_count=len(items),
        fitted_count=len(fits),
        misfits=[f"{count}: {reason}" for reason, count in misfits.most_common()],
        samples=[
            pb.StorySample(
                statement=fit.problem.statement,
                english=texts.told(draft, "en", fit.values),
                chinese=texts.told(draft, "zh", fit.values),
            )
            # They come easiest first, and a reviewer should see the whole spread.
            for fit in fits[:: len(fits) // _SAMPLES_SHOWN or 1][:_SAMPLES_SHOWN]
        ],
    )


async def _screened(
    peers: AsyncClient, draft: pb.InterestLinkDraft, fits: Sequence[Fit]
) -> list[Fit]:
    stopped = set[str]()
    for language in LANGUAGES:
        rows = [(Secret(f.problem.statement), texts.told(draft, language, f.values)) for f in fits]
        passed = zip(fits, await Gate(peers).stories(rows), strict=True)
        stopped.update(fit.problem.statement for fit, text in passed if not text)
    reason = "the guard stops the text"
    return [Fit(f.problem, f.values, reason) if f.problem.statement in stopped else f for f in fits]
