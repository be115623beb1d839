"""Read the tasks of one run."""

from collections.abc import Sequence
from posixpath import basename

from hardwon.learn.skills.detours import Detours, dead_ends, remedies_of
from hardwon.learn.skills.errands import Errand, read_errands
from hardwon.learn.skills.essentials import essential_steps
from hardwon.learn.skills.goals import intent_of, is_request
from hardwon.learn.skills.keys import script_of
from hardwon.learn.skills.main_step import main_move
from hardwon.learn.skills.moves import Move, moves_of
from hardwon.learn.skills.pitfalls import pitfalls_of
from hardwon.learn.skills.purposes import DECISIVE, Purpose, runs_tests
from hardwon.learn.skills.scratch import Scratch
from hardwon.learn.words import digest
from hardwon.model.evidence import Record
from hardwon.model.lessons import Lessons
from hardwon.model.tasks import Task

_A_ROUTINE = 2
_OPERATIONS = ("deploy", "release", "backup", "rollback", "restart")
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
        moves = [move for move in moves if _is_test(move) or (move.position in remedies and _sets_up(move))]
    useless = dead_ends(every_move, occurrences)
    main = main_move(moves, errand.goal, remedies, useless)
    if main is None or (success and not main.passed):
        return None
    useful = [move for move in moves if move is main or move not in useless]
    if is_code_change:
        useful = [move for move in useful if move is main or move.purpose is Purpose.SETUP]
    if errand.repository and main.key != "git clone":  # the skill says where it runs
        useful = [move for move in useful if not _fetches(move, errand.repository)]
    if not (essentials := essential_steps(main, useful, errand.goal, remedies)):
        return None
    if errand.asked_at is None and sum(step.part != "remedy" for step in essentials.values()) < _A_ROUTINE:
        return None  # nobody said what it was for, and it is too short to show that
    asked_at = () if errand.asked_at is None else (errand.asked_at,)
    return Task(
        goal=errand.goal,
        anchor=digest(main.key.partition(" ")[0]),
        succeeded=_ended_well(main, moves, errand) if success is None else success,
        started_at=min((*asked_at, errand.steps[0].position)),
        ended_at=errand.steps[-1].position,
        positions=tuple(sorted({*asked_at, *(move.position for move in essentials)})),
        at=errand.steps[-1].at,
        steps=tuple(essentials.values()),
        pitfalls=pitfalls_of(occurrences, moves, is_code_change=is_code_change),
        repository=errand.repository,
        edited=() if is_code_change else scratch.edited,
        tested_code=scratch.code_folder if is_code_change else None,
    )


def _is_test(move: Move) -> bool:
    return move.purpose is Purpose.CHECK and runs_tests(move.key)


def _fetches(move: Move, repository: str) -> bool:
    if move.key == "git clone":
        return repository in move.call.text
    return move.call.text == f"cd {basename(repository)}"


def _sets_up(move: Move) -> bool:
    return move.purpose is Purpose.SETUP and not move.call.edit


def _only_changes_code(moves: Sequence[Move], goal: str) -> bool:
    """Beside the edits, nothing was shipped, and no script was run for its own sake."""
    work = [move for move in moves if move.purpose is Purpose.WORK and move.call.form == "shell"]
    if intent_of(goal) in _OPERATIONS or any(
        move.weight >= DECISIVE and not move.key.startswith("manage.py") for move in work
    ):
        return False
    return any(map(_is_test, moves)) or not (is_request(goal) and any(script_of(move.call) for move in work))


def _ended_well(main: Move, moves: Sequence[Move], errand: Errand) -> bool:
    """A look at the logs after a failed check does not make it a success."""
    later = [move for move in moves if move.number > main.number and move.purpose is not Purpose.LOOK]
    checks = [move for move in later if move.purpose is Purpose.CHECK]
    is_taken_back = any(move.key.endswith(_TAKES_BACK) for move in later)
    has_failed = errand.steps[-1].failure or any(move.failed for move in (*later[-1:], *checks[-1:]))
    return main.passed and not has_failed and not is_taken_back
