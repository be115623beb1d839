"""Split a run into parts that each fit a request."""

from collections.abc import Iterable, Iterator

from hardwon.model import limits
from hardwon.model.evidence import Record

_PART_BYTES = limits.MAX_REQUEST_BYTES // 4


def in_parts(records: Iterable[Record]) -> Iterator[list[Record]]:
    part: list[Record] = []
    size = 0
    for record in records:
        weight = len(record.model_dump_json().encode())
        if part and (size + weight > _PART_BYTES or len(part) == limits.MAX_RECORDS_PER_INGEST):
            yield part
            part, size = [], 0
        part.append(record)
        size += weight
    if part:
        yield part
