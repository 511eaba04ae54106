"""How a link's status changes. Each function returns a new message."""

import hashlib

from wellposed.v1 import interest_link_pb2 as pb
from wellposed_runtime.errors import Refused


def etag(draft: pb.InterestLinkDraft) -> str:
    return hashlib.sha256(draft.SerializeToString(deterministic=True)).hexdigest()[:16]


def submitted(
    name: str, draft: pb.InterestLinkDraft, check: pb.InterestLinkCheck, contributor: str
) -> pb.InterestLink:
    return pb.InterestLink(
        name=name,
        draft=draft,
        status=pb.INTEREST_LINK_STATUS_PENDING,
        contributor=contributor,
        check=check,
        etag=etag(draft),
    )


def approved(link: pb.InterestLink, reviewer: str) -> pb.InterestLink:
    if not (link.shipped or link.check.passed):
        findings = "; ".join(link.check.findings)[:1000]
        message = f"{link.name} did not pass the consistency gate: {findings}"
        raise Refused("INTEREST_LINK_INCONSISTENT", message)
    return _with(link, pb.InterestLink(status=pb.INTEREST_LINK_STATUS_VERIFIED, reviewer=reviewer))


def rejected(link: pb.InterestLink, reviewer: str) -> pb.InterestLink:
    return _with(link, pb.InterestLink(status=pb.INTEREST_LINK_STATUS_REJECTED, reviewer=reviewer))


def carried_over(shipped: pb.InterestLink, reviewed: pb.InterestLink) -> pb.InterestLink:
    """A shipped link as it stands in a tenant, which may have reviewed an earlier release's words.

    A rejection stays. An approval does not, since nobody is named for words that they never read.
    """
    if reviewed.etag != shipped.etag and reviewed.status == pb.INTEREST_LINK_STATUS_VERIFIED:
        return shipped
    verdict = pb.InterestLink(
        status=reviewed.status, reviewer=reviewed.reviewer, update_time=reviewed.update_time
    )
    return _with(shipped, verdict)


def require_unchanged(link: pb.InterestLink, expected: str) -> None:
    if expected not in ("", link.etag):
        raise Refused("INTEREST_LINK_CHANGED", f"{link.name} was edited meanwhile: read it again")


def require_own(link: pb.InterestLink) -> None:
    if link.shipped:
        message = f"{link.name} is shipped, and so is fixed: reject it, and create your own"
        raise Refused("INTEREST_LINK_SHIPPED", message)


def _with(link: pb.InterestLink, changes: pb.InterestLink) -> pb.InterestLink:
    changed = pb.InterestLink()
    changed.CopyFrom(link)
    changed.MergeFrom(changes)
    return changed
