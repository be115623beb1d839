"""Read the tasks of one run."""

from collections.abc import Sequence

from hardwon.learn.skills.detours import Detours, dead_ends, pitfalls_of, remedies_of
from hardwon.learn.skills.errands import Errand, read_errands
from hardwon.learn.skills.essentials import essential_steps, main_move
from hardwon.learn.skills.goals import is_request
from hardwon.learn.skills.keys import script_of
from hardwon.learn.skills.moves import Move, moves_of
from hardwon.learn.skills.purposes import Purpose, runs_tests, weight_of
from hardwon.learn.skills.scratch import Scratch
from hardwon.learn.words import digest
from hardwon.model.evidence import Record
from hardwon.model.lessons import Lessons
from hardwon.model.tasks import Task

_TAKES_BACK = ("rollout undo", "rollback")


def read_tasks(records: Sequence[Record], lessons: Lessons, success: bool | None) -> list[Task]:
    """`success` is what was stated of the run's end, so it speaks for the last task alone."""
    errands = [errand for errand in read_errands(records) if errand.is_begun]
    detours = Detours(lessons)
    tasks = (_task(errand, detours, success if errand is errands[-1] else None) for errand in errands)
    return [task for task in tasks if task]


def _task(errand: Errand, detours: Detours, success: bool | None) -> Task | None:
    every_move = moves_of(errand.steps)
    occurrences = detours.within(every_move)
    remedies = remedies_of(occurrences)
    scratch = Scratch([move.call for move in every_move])
    moves = [move for move in every_move if not scratch.holds(move.call)]
    is_code_change = scratch.changes_code and _only_changes_code(moves, errand.goal)
    if is_code_change:
        moves = [move for move in moves if _is_test(move) or (move.position in remedies and not move.call.edit)]
    main = main_move(moves, errand.goal, remedies)
    if main is None or (success and not main.passed):
        return None
    useless = dead_ends(every_move, occurrences) - {main}
    essentials = essential_steps(main, [move for move in moves if move not in useless], errand.goal, remedies)
    if all(move is not main for move, _ in essentials):
        return None
    asked_at = () if errand.asked_at is None else (errand.asked_at,)
    return Task(
        goal=errand.goal,
        anchor=digest(main.key.partition(" ")[0]),
        succeeded=_ended_well(main, moves, errand) if success is None else success,
        started_at=min((*asked_at, errand.steps[0].position)),
        ended_at=errand.steps[-1].position,
        positions=tuple(sorted({*asked_at, *(move.position for move, _ in essentials)})),
        at=errand.steps[-1].at,
        steps=tuple(step for _, step in essentials),
        pitfalls=pitfalls_of(occurrences, moves),
        tested_code=scratch.code_folder if is_code_change else None,
    )


def _is_test(move: Move) -> bool:
    return move.purpose is Purpose.CHECK and runs_tests(move.key)


def _only_changes_code(moves: Sequence[Move], goal: str) -> bool:
    """Beside the edits, nothing was shipped, and no script was run for its own sake."""
    work = [move for move in moves if move.purpose is Purpose.WORK and move.call.form == "shell"]
    if any(weight_of(move.call) >= 10 and not move.key.startswith(("git", "manage.py")) for move in work):
        return False
    return any(map(_is_test, moves)) or not (is_request(goal) and any(script_of(move.call) for move in work))


def _ended_well(main: Move, moves: Sequence[Move], errand: Errand) -> bool:
    """A look at the logs after a failed check does not make it a success."""
    later = [move for move in moves if move.number > main.number and move.purpose is not Purpose.LOOK]
    checks = [move for move in later if move.purpose is Purpose.CHECK]
    is_taken_back = any(move.key.endswith(_TAKES_BACK) for move in later)
    has_failed = errand.steps[-1].failure or any(move.failed for move in (*later[-1:], *checks[-1:]))
    return main.passed and not has_failed and not is_taken_back
