"""What `steps` and `screen` do alike: a reply for each row, from calls on a few rows each."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from google.protobuf.message import Message

from wellposed_cli.formats.batch_file import id_of

M = TypeVar("M", bound=Message)

# Few enough that hard rows end within a call's deadline, and the largest fit in one message.
_BATCH = 25


def replies(
    rows: Sequence[dict[str, Any] | str],
    message: Callable[[dict[str, Any]], M | str],
    ask: Callable[[list[M]], list[dict[str, Any]]],
) -> Iterator[dict[str, Any]]:
    """In order. A text in place of a row, or of its message, is why it cannot be asked about."""
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        messages = [row if isinstance(row, str) else message(row) for row in batch]
        sound = [each for each in messages if not isinstance(each, str)]
        found = iter(ask(sound) if sound else [])
        for number, (row, each) in enumerate(zip(batch, messages, strict=True), start + 1):
            fields = {"error": each} if isinstance(each, str) else next(found)
            yield {"id": id_of(row, number)} | fields
