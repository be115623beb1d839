"""Split a run, or a list of docs, into parts that each fit a request."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from pydantic import BaseModel

from hardwon.model import limits
from hardwon.model.evidence import Record

_PART_BYTES = limits.MAX_REQUEST_BYTES // 4
_Item = TypeVar("_Item", bound=BaseModel)


def in_parts(records: Iterable[Record]) -> Iterator[list[Record]]:
    return batches(records, _PART_BYTES, limits.MAX_RECORDS_PER_INGEST)


def batches(items: Iterable[_Item], most_bytes: int, most_items: int) -> Iterator[list[_Item]]:
    part: list[_Item] = []
    size = 0
    for item in items:
        weight = len(item.model_dump_json().encode())
        if part and (size + weight > most_bytes or len(part) == most_items):
            yield part
            part, size = [], 0
        part.append(item)
        size += weight
    if part:
        yield part
