"""Time as the stores keep it: whole microseconds since 1970, the same in every database."""

import time

from google.protobuf.timestamp_pb2 import Timestamp

from wellposed_runtime.errors import invalid

SECOND = 1_000_000
DAY = 86_400 * SECOND


def now() -> int:
    return time.time_ns() // 1000


def timestamp(moment: int) -> Timestamp:
    return Timestamp(seconds=moment // SECOND, nanos=moment % SECOND * 1000)


def moment(stamp: Timestamp) -> int:
    try:
        return stamp.ToMicroseconds()
    except ValueError as error:
        raise invalid(str(error)) from None
