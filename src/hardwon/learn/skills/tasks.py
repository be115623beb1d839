"""Read the tasks of one run."""

from collections.abc import Sequence
from posixpath import basename

from hardwon.learn.skills.attempts import Attempt, attempts_of
from hardwon.learn.skills.dead_ends import dead_ends, overcome_in, remedies_of
from hardwon.learn.skills.endings import ended_well
from hardwon.learn.skills.goals import intent_of, is_request
from hardwon.learn.skills.kept_steps import kept_steps
from hardwon.learn.skills.keys import script_of
from hardwon.learn.skills.main_step import main_attempt
from hardwon.learn.skills.pitfalls import pitfalls_of
from hardwon.learn.skills.purposes import DECISIVE, Purpose, runs_tests
from hardwon.learn.skills.scratch import Scratch
from hardwon.learn.skills.segments import Segment, read_segments
from hardwon.learn.words import digest
from hardwon.model.evidence import Record
from hardwon.model.lessons import Lessons
from hardwon.model.tasks import Task

_A_ROUTINE = 2
_OPERATIONS = ("deploy", "release", "backup", "rollback", "restart")


def read_tasks(records: Sequence[Record], lessons: Lessons, success: bool | None) -> list[Task]:
    """`success` is what was stated of the run's end, so it speaks for the last task alone."""
    segments = [segment for segment in read_segments(records) if segment.is_begun]
    tasks = (_task(segment, lessons, success if segment is segments[-1] else None) for segment in segments)
    return [task for task in tasks if task]


def _task(segment: Segment, lessons: Lessons, success: bool | None) -> Task | None:
    every_attempt = attempts_of(segment.steps)
    occurrences = overcome_in(every_attempt, lessons)
    remedies = remedies_of(occurrences)
    scratch = Scratch([attempt.call for attempt in every_attempt])
    attempts = [attempt for attempt in every_attempt if not scratch.holds(attempt.call)]
    is_code_change = scratch.changes_code and _only_changes_code(attempts, segment.goal)
    if is_code_change:
        attempts = [
            attempt for attempt in attempts if _is_test(attempt) or (attempt.position in remedies and _sets_up(attempt))
        ]
    useless = dead_ends(every_attempt, occurrences)
    main = main_attempt(attempts, segment.goal, remedies, useless)
    if main is None or (success and not main.passed):
        return None
    useful = [attempt for attempt in attempts if attempt is main or attempt not in useless]
    if is_code_change:
        useful = [attempt for attempt in useful if attempt is main or attempt.purpose is Purpose.SETUP]
    if segment.repository and main.key != "git clone":  # the skill says where it runs
        useful = [attempt for attempt in useful if not _fetches(attempt, segment.repository)]
    if not (kept := kept_steps(main, useful, segment.goal, remedies)):
        return None
    if segment.asked_at is None and sum(step.part != "remedy" for step in kept.values()) < _A_ROUTINE:
        return None  # nobody said what it was for, and it is too short to show that
    asked_at = () if segment.asked_at is None else (segment.asked_at,)
    return Task(
        goal=segment.goal,
        anchor=digest(main.key.partition(" ")[0]),
        succeeded=ended_well(main, attempts, segment.steps[-1]) if success is None else success,
        started_at=min((*asked_at, segment.steps[0].position)),
        ended_at=segment.steps[-1].position,
        positions=tuple(sorted({*asked_at, *(attempt.position for attempt in kept)})),
        at=segment.steps[-1].at,
        steps=tuple(kept.values()),
        pitfalls=pitfalls_of(occurrences, attempts, is_code_change=is_code_change),
        repository=segment.repository,
        edited=() if is_code_change else scratch.edited,
        tested_code=scratch.code_folder if is_code_change else None,
    )


def _is_test(attempt: Attempt) -> bool:
    return attempt.purpose is Purpose.CHECK and runs_tests(attempt.key)


def _fetches(attempt: Attempt, repository: str) -> bool:
    if attempt.key == "git clone":
        return repository in attempt.call.text
    return attempt.call.text == f"cd {basename(repository)}"


def _sets_up(attempt: Attempt) -> bool:
    return attempt.purpose is Purpose.SETUP and not attempt.call.edit


def _only_changes_code(attempts: Sequence[Attempt], goal: str) -> bool:
    """Beside the edits, nothing was shipped, and no script was run for its own sake."""
    work = [attempt for attempt in attempts if attempt.purpose is Purpose.WORK and attempt.call.form == "shell"]
    if intent_of(goal) in _OPERATIONS or any(
        attempt.weight >= DECISIVE and not attempt.key.startswith("manage.py") for attempt in work
    ):
        return False
    return any(map(_is_test, attempts)) or not (is_request(goal) and any(script_of(attempt.call) for attempt in work))
