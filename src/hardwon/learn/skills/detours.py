"""What the errors of a run mean for its tasks: which steps were remedies, and which were dead ends."""

from collections import defaultdict
from collections.abc import Sequence

from hardwon.learn.skills.moves import Move
from hardwon.learn.skills.purposes import Purpose
from hardwon.learn.words import shorten
from hardwon.model.lessons import Lessons, Occurrence
from hardwon.model.tasks import Pitfall

_MAX_PITFALLS = 6
_ERROR_LENGTH = 160
_REMEDY_LENGTH = 400
_MAX_REMEDY_STEPS = 4
_MAX_DETOUR = 200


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
        for move in moves[numbers[occurrence.failed_at] + 1 : numbers[occurrence.confirmed_at]][:_MAX_DETOUR]
        if move.position != occurrence.confirmed_at
    }
    last_seen: dict[str, int] = {}
    for move in moves:
        if move.failed and move.step.failure:
            signature = move.step.failure.symptom.signature
            since = last_seen.get(signature, move.number)
            tried.update(one for one in moves[since : move.number][:_MAX_DETOUR] if one.position != move.position)
            last_seen[signature] = move.number
    credited = remedies_of(occurrences)
    return {move for move in tried if move.position not in credited and move.purpose is not Purpose.LOOK}


def pitfalls_of(occurrences: Sequence[Occurrence], moves: Sequence[Move]) -> tuple[Pitfall, ...]:
    """Those met by these moves. An error in the run's own scratch work warns nobody."""
    keys = {move.position: move.key for move in moves if move.failed and not move.call.edit}
    pitfalls = {
        occurrence.symptom.signature: Pitfall(
            key=keys[occurrence.failed_at],
            signature=occurrence.symptom.signature,
            error=error_of(occurrence),
            remedy=tuple(shorten(action.text, _REMEDY_LENGTH) for action in occurrence.actions[:_MAX_REMEDY_STEPS]),
        )
        for occurrence in occurrences
        if occurrence.failed_at in keys
    }
    return tuple(pitfalls.values())[:_MAX_PITFALLS]


def error_of(occurrence: Occurrence) -> str:
    return shorten(occurrence.symptom.error.partition("\n")[0], _ERROR_LENGTH)
