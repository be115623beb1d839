"""Tell which of a log's records are new, when it is no longer read as it was when its beginning was stored.

A newer reader finds rows that an older one passed over, and OpenCode deletes the turns that a person undoes.
"""

from collections.abc import Sequence

from hardwon.model.evidence import NextPosition, Record


def after(records: Sequence[Record], end: NextPosition) -> list[Record]:
    """Those that follow what the run holds, numbered on from there."""
    start = end.next_position + _shift(records, end)
    shift = end.next_position - start
    return [
        record.model_copy(update={"source_position": index + shift}) if shift else record
        for index, record in enumerate(records[start:], start)
    ]


def _shift(records: Sequence[Record], end: NextPosition) -> int:
    """How far the last stored record has moved. Its time finds it."""
    position, at = end.last_position, end.last_timestamp
    if position is None or at is None or not all(record.timestamp for record in records):
        return 0
    if same := [index - position for index, record in enumerate(records) if record.timestamp == at]:
        return min(same, key=abs)
    earlier = sum(record.timestamp < at for record in records if record.timestamp)
    return earlier - 1 - position if earlier else 0  # with no earlier record, the log's times were written anew
