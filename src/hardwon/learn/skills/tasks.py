"""Read the tasks of one run."""

from collections.abc import Sequence

from hardwon.learn.skills.attempts import Attempt, attempts_of
from hardwon.learn.skills.endings import ENDED_WELL, Ending
from hardwon.learn.skills.kept_steps import kept_steps
from hardwon.learn.skills.main_step import ask_for, main_attempt
from hardwon.learn.skills.precautions import pitfalls_of
from hardwon.learn.skills.purposes import Purpose
from hardwon.learn.skills.scratch import Scratch
from hardwon.learn.skills.segments import Segment, read_segments
from hardwon.learn.skills.worth import WORTH, Candidate
from hardwon.learn.steps import read_steps
from hardwon.learn.words import digest
from hardwon.model.evidence import Record
from hardwon.model.occurrences import Occurrence, RunErrors
from hardwon.model.tasks import Task

_MOST_STEPS = 400
"""What took more is a piece of work, and no skill to repeat."""


def read_tasks(records: Sequence[Record], errors: RunErrors, success: bool | None) -> list[Task]:
    return tasks_of(read_segments(records, read_steps(records)), errors, first_folder(records), success)


def tasks_of(segments: Sequence[Segment], errors: RunErrors, root: str, success: bool | None) -> list[Task]:
    """`success` is what was stated of the run's end, so it speaks for the last task alone."""
    short = (one for one in segments if len(one.steps) <= _MOST_STEPS)
    start = segments[0].steps[0].position if segments else 0  # of a growing run, only the last few are read
    fixed = [one for one in errors.occurrences if one.failed_at >= start]
    tasks = (_task(one, fixed, root, success if one is segments[-1] else None) for one in short)
    return [task for task in tasks if task]


def first_folder(records: Sequence[Record]) -> str:
    return next((record.cwd for record in records if record.cwd), "")


def _task(segment: Segment, fixed: Sequence[Occurrence], root: str, success: bool | None) -> Task | None:
    first, last, goal = segment.steps[0], segment.steps[-1], segment.goal
    overcome = [one for one in fixed if first.position <= one.failed_at < one.confirmed_at <= last.position]
    attempts = attempts_of(segment.steps, overcome, goal)
    scratch = Scratch([one.call for one in attempts])
    attempts = [one for one in attempts if not scratch.holds(one.call)]
    main = main_attempt(attempts, goal)
    own_goal = _goal_beyond_the_edits(main, goal) if scratch.edits and main else ""
    if is_code_change := bool(scratch.edits) and not own_goal:
        attempts = [one for one in attempts if one.call.does("tests") or (one.overcame and _sets_up(one))]
        main = main_attempt(attempts, goal)
    if main is None or (success and not main.passed):
        return None
    useful = list(filter(_sets_up, attempts)) if is_code_change else attempts
    kept = kept_steps(main, useful, goal, root)
    if not WORTH.judge(Candidate(segment, main, list(kept.values()), is_code_change)).verdict:
        return None
    asked_at = () if segment.asked_at is None else (segment.asked_at,)
    ending = Ending(main, [one for one in attempts if one.number > main.number], last)
    return Task(
        goal=own_goal or goal,
        anchor=digest(main.key.partition(" ")[0]),
        succeeded=ENDED_WELL.judge(ending).verdict if success is None else success,
        started_at=min((*asked_at, first.position)),
        ended_at=last.position,
        positions=tuple(sorted({*asked_at, *(one.step.position for one in kept)})),
        at=last.at,
        steps=tuple(kept.values()),
        pitfalls=pitfalls_of(overcome, attempts, root, is_code_change=is_code_change),
        edited=() if is_code_change else scratch.edited,
        tested_code=scratch.code_folder if is_code_change else None,
    )


def _goal_beyond_the_edits(main: Attempt, goal: str) -> str:
    """The clause that asks for the step in its own right, as for a release. "Add a test" only asks for an edit."""
    ask = ask_for(main, goal)
    if not ask or ask.intent == "solve":
        return ""
    return ask.text if main.purpose is Purpose.WORK or ask.verb == "run" or ask.intent == "validate" else ""


def _sets_up(attempt: Attempt) -> bool:
    return attempt.purpose is Purpose.SETUP and not attempt.call.edit
