"""What the errors of a run mean for its tasks: which steps were remedies, and which were dead ends."""

from collections.abc import Sequence

from hardwon.learn.skills.attempts import Attempt
from hardwon.learn.skills.purposes import Purpose
from hardwon.learn.words import shorten, vocabulary
from hardwon.model.lessons import Lessons, Occurrence

_ERROR_LENGTH = 160
_HEADING_LENGTH = 30
_MAX_DETOUR = 200
_FETCHES = vocabulary("wget gdown unzip tar")


def overcome_in(attempts: Sequence[Attempt], lessons: Lessons) -> list[Occurrence]:
    positions = {attempt.position for attempt in attempts}
    found = (one for one in lessons.occurrences if one.failed_at in positions and one.confirmed_at in positions)
    return sorted(found, key=lambda one: one.confirmed_at)


def remedies_of(occurrences: Sequence[Occurrence]) -> dict[int, str]:
    """The error that each position overcame. A corrected command is the task's own step, and no remedy."""
    return {
        position: error_of(occurrence)
        for occurrence in occurrences
        for position in occurrence.fixed_by
        if position != occurrence.confirmed_at
    }


def dead_ends(attempts: Sequence[Attempt], occurrences: Sequence[Occurrence]) -> set[Attempt]:
    """What was tried while an error stood, and got no credit when it was overcome."""
    numbers = {attempt.position: attempt.number for attempt in attempts}
    tried = {
        attempt
        for occurrence in occurrences
        for attempt in _between(attempts, numbers[occurrence.failed_at], numbers[occurrence.confirmed_at])
        if attempt.position != occurrence.confirmed_at
    }
    last_seen: dict[str, int] = {}
    for attempt in attempts:
        if attempt.failed and attempt.step.failure:
            signature = attempt.step.failure.symptom.signature
            since = last_seen.get(signature, attempt.number)
            tried.update(one for one in _between(attempts, since, attempt.number) if one.position != attempt.position)
            last_seen[signature] = attempt.number
    credited = remedies_of(occurrences)
    placed = [
        attempt.number
        for attempt in attempts
        if attempt.position in credited and attempt.call.program in ("mv", "cp", "ln")
    ]
    return {
        attempt
        for attempt in tried
        if attempt.position not in credited
        and attempt.purpose is not Purpose.LOOK
        and not (attempt.call.program in _FETCHES and placed and attempt.number < placed[-1])  # only misplaced
    }


def _between(attempts: Sequence[Attempt], first: int, last: int) -> Sequence[Attempt]:
    return attempts[first + 1 : min(last, first + _MAX_DETOUR)]


def error_of(occurrence: Occurrence) -> str:
    """Its first line, unless that is only a heading."""
    error = occurrence.symptom.error
    first = error.partition("\n")[0]
    return shorten(first if len(first) > _HEADING_LENGTH else error, _ERROR_LENGTH)
