"""Give an ingest's records their positions in the run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from hardwon.model.evidence import Record


def positions_of(records: Sequence[Record], digests: Sequence[str], stored: Mapping[int, str]) -> list[int]:
    """`stored` has the digest at each position that the run already holds, in order."""
    plain = [index for index, record in enumerate(records) if not record.key]
    found = _without_keys([records[index] for index in plain], [digests[index] for index in plain], stored)
    if len(plain) == len(records):
        return found
    # Among records with keys, those without keep their turn: only the positions that they state, or had, are fixed.
    fixed = {i: at for i, at in zip(plain, found, strict=True) if at in stored or at == records[i].source_position}
    return _with_keys(records, digests, stored, fixed)


def _with_keys(
    records: Sequence[Record], digests: Sequence[str], stored: Mapping[int, str], fixed: Mapping[int, int]
) -> list[int]:
    """A key that the run holds has its position. A new one takes the first that is free, from the one it asks for."""
    known = {digest: position for position, digest in stored.items()}
    onward = {position: position + 1 for position in (*stored, *fixed.values())}
    positions, end = [], max(stored, default=-1) + 1
    for index, (record, digest) in enumerate(zip(records, digests, strict=True)):
        position = known.get(digest) if record.key else fixed.get(index)
        if position is None:
            wanted = end if record.source_position is None else record.source_position
            position = known[digest] = _take(onward, wanted)
        positions.append(position)
        end = max(end, position + 1)
    return positions


def _take(onward: dict[int, int], position: int) -> int:
    """`onward` leads from each taken position towards a free one. Paths are shortened, so a crowd costs no more."""
    passed = []
    while position in onward:
        passed.append(position)
        position = onward[position]
    onward.update(dict.fromkeys([*passed, position], position + 1))
    return position


def _without_keys(records: Sequence[Record], digests: Sequence[str], stored: Mapping[int, str]) -> list[int]:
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
