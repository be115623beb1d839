"""Give an ingest's records their positions in the run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from hardwon.model.evidence import Record


def positions_of(records: Sequence[Record], digests: Sequence[str], stored: Mapping[int, str]) -> list[int]:
    """`stored` has the digest at each position that the run already holds, in order."""
    end = max(stored, default=-1) + 1
    given = _as_given(records, end)
    if any(record.source_position is not None for record in records) and len(set(given)) == len(given):
        return given
    positions = []
    for position in _sent_before(records, digests, stored):
        positions.append(end if position is None else position)
        end += position is None
    return positions


def _as_given(records: Sequence[Record], end: int) -> list[int]:
    """An omitted position is the record's index in a new run, and follows the highest so far in a growing one."""
    positions, following = [], end
    for index, record in enumerate(records):
        omitted = following if end else index
        positions.append(omitted if record.source_position is None else record.source_position)
        following = max(following, positions[-1] + 1)
    return positions


def _sent_before(records: Sequence[Record], digests: Sequence[str], stored: Mapping[int, str]) -> list[int | None]:
    """An agent may well repeat a step, so equal text is not enough: it takes an equal time, or the whole run again."""
    if 1 < len(stored) < len(digests) and list(stored.values()) == list(digests[: len(stored)]):
        return [*stored, *[None] * (len(digests) - len(stored))]
    places = defaultdict(list)
    for position, digest in reversed(list(stored.items())):
        places[digest].append(position)
    return [
        places[digest].pop() if record.timestamp and record.timestamp.year > 1 and places[digest] else None
        for record, digest in zip(records, digests, strict=True)
    ]
