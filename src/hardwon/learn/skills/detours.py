"""What the errors of a run mean for its tasks: which steps were remedies, and which were dead ends."""

from collections import defaultdict
from collections.abc import Sequence

from hardwon.learn.skills.moves import Move
from hardwon.learn.skills.purposes import Purpose
from hardwon.learn.words import shorten, vocabulary
from hardwon.model.lessons import Lessons, Occurrence

_ERROR_LENGTH = 160
_HEADING_LENGTH = 30
_MAX_DETOUR = 200
_FETCHES = vocabulary("wget gdown unzip tar")


class Detours:
    def __init__(self, lessons: Lessons) -> None:
        self._by_end: defaultdict[int, list[Occurrence]] = defaultdict(list)
        for occurrence in lessons.occurrences:
            self._by_end[occurrence.confirmed_at].append(occurrence)

    def within(self, moves: Sequence[Move]) -> list[Occurrence]:
        positions = dict.fromkeys(move.position for move in moves)
        ending = (occurrence for position in positions for occurrence in self._by_end.get(position, ()))
        return [occurrence for occurrence in ending if occurrence.failed_at in positions]


def remedies_of(occurrences: Sequence[Occurrence]) -> dict[int, str]:
    """The error that each position overcame. A corrected command is the task's own step, and no remedy."""
    return {
        position: error_of(occurrence)
        for occurrence in occurrences
        for position in occurrence.fixed_by
        if position != occurrence.confirmed_at
    }


def dead_ends(moves: Sequence[Move], occurrences: Sequence[Occurrence]) -> set[Move]:
    """What was tried while an error stood, and got no credit when it was overcome."""
    numbers = {move.position: move.number for move in moves}
    tried = {
        move
        for occurrence in occurrences
        for move in _between(moves, numbers[occurrence.failed_at], numbers[occurrence.confirmed_at])
        if move.position != occurrence.confirmed_at
    }
    last_seen: dict[str, int] = {}
    for move in moves:
        if move.failed and move.step.failure:
            signature = move.step.failure.symptom.signature
            since = last_seen.get(signature, move.number)
            tried.update(one for one in _between(moves, since, move.number) if one.position != move.position)
            last_seen[signature] = move.number
    credited = remedies_of(occurrences)
    placed = [move.number for move in moves if move.position in credited and move.call.program in ("mv", "cp", "ln")]
    return {
        move
        for move in tried
        if move.position not in credited
        and move.purpose is not Purpose.LOOK
        and not (move.call.program in _FETCHES and placed and move.number < placed[-1])  # only misplaced
    }


def _between(moves: Sequence[Move], first: int, last: int) -> Sequence[Move]:
    return moves[first + 1 : min(last, first + _MAX_DETOUR)]


def error_of(occurrence: Occurrence) -> str:
    """Its first line, unless that is only a heading."""
    error = occurrence.symptom.error
    first = error.partition("\n")[0]
    return shorten(first if len(first) > _HEADING_LENGTH else error, _ERROR_LENGTH)
