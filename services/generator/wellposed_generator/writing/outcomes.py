"""What comes of a model's work: items that passed, and faults."""

from dataclasses import dataclass, field

from wellposed.v1.generator_pb2 import WritingReport
from wellposed.v1.item_pb2 import Item

_REJECTIONS_KEPT = 100
_LONGEST_TEXT = 600


@dataclass(frozen=True)
class Fault:
    reason: str
    detail: str


class WritingFailed(Exception):
    """The job cannot get a pool."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass
class Harvest:
    items: list[Item] = field(default_factory=list)
    report: WritingReport = field(default_factory=WritingReport)

    def accept(self, item: Item) -> None:
        self.items.append(item)
        self.report.accepted += 1

    def reject(self, fault: Fault, text: str = "") -> None:
        self.report.rejected[fault.reason] += 1
        if len(self.report.rejections) < _REJECTIONS_KEPT:
            self.report.rejections.add(
                reason=fault.reason, detail=fault.detail[:_LONGEST_TEXT], text=text[:_LONGEST_TEXT]
            )
