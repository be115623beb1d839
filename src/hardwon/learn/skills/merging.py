"""Merge the successful runs of one task into a skill."""

from collections.abc import Sequence
from itertools import chain

from hardwon.learn.skills.agreement import agreeing, is_everyday
from hardwon.learn.skills.alignment import Row, align
from hardwon.learn.skills.api_calls import without_values
from hardwon.learn.skills.goals import topic_of
from hardwon.learn.skills.precautions import errors_met, rests_on_bypass, warnings
from hardwon.learn.skills.slots import Slots
from hardwon.learn.skills.wording import describe_step, shared_part, wording_of
from hardwon.learn.trust import AGREEING
from hardwon.model.tasks import LearnedSkill, LearnedStep, Task
from hardwon.programs import known
from hardwon.words import overlap

_MAX_STEPS = 24


def merge(shown: Sequence[Task], bypasses: Sequence[str], logged: Sequence[Sequence[Task]] = ()) -> LearnedSkill:
    """`shown` were demonstrated, and `logged` has the tasks of each independent conversation in agents' own logs.

    If any run did without a bypass, the skill is made of such runs alone.
    """
    clean = [[task for task in tasks if not rests_on_bypass(task, bypasses)] for tasks in (shown, *logged)]
    shown, *logged = map(_most_typical_first, clean if any(clean) else (shown, *logged))
    agreed = agreeing(sorted(logged, key=lambda tasks: [task.model_dump_json() for task in tasks[:1]]))
    is_vouched = bool(shown) or len(agreed) >= AGREEING
    runs = [*shown, *_most_typical_first(agreed)] if is_vouched else _most_typical_first([*chain(*logged)])[:1]

    rows = [row for row in align(runs) if not is_vouched or _keeps(row, len(shown), len(runs))]
    rows = [row for row in rows if row in rows[-_MAX_STEPS:] or row.first.part == "main"]
    slots = Slots([task.goal for task in runs], rows)

    def fill(run: int, text: str) -> str:
        return without_values(text, runs[run]) if runs[run].main.form == "api" else slots.fill(run, text)

    goals = [fill(run, task.goal) for run, task in enumerate(runs)]
    if is_vouched:
        goals = goals[: len(shown)] or [shared_part(goal, goals, runs[0].main.key) for goal in goals]
    name, description, when_to_use = wording_of(runs, goals)
    steps = _steps(rows, len(runs), slots, is_shown=bool(shown))
    scripts = ("\n".join(step.text for step in task.steps) for task in shown if task.main.form != "api")
    tools = (row.first.tool for row in rows if not known().always(row.first.tool, "views", "changes", "idles"))
    is_one_call = not shown and len(steps) == 1 and runs[0].main.form == "api"  # the tool describes itself
    return LearnedSkill(
        name=name,
        description=description,
        when_to_use=when_to_use,
        steps=steps,
        examples=tuple(dict.fromkeys(scripts))[:2],
        prerequisites=tuple(dict.fromkeys(filter(None, tools))),
        precautions=(*errors_met(runs, fill, len(shown)), *warnings(runs, steps, bypasses)),
        rests_on_bypass=not any(clean),
        is_volunteered=is_vouched and not is_one_call and not all(is_everyday(step.action) for step in steps),
    )


def _most_typical_first(tasks: Sequence[Task]) -> list[Task]:
    """The order depends on the tasks alone, and not on how they came."""
    ordered = sorted(tasks, key=lambda task: (len(task.goal), task.model_dump_json()))
    traits = [topic_of(task.goal) | {f"run {step.key}" for step in task.steps} for task in ordered]
    typicality = [round(sum(overlap(one, other) for other in traits), 6) for one in traits]
    return [ordered[number] for number in sorted(range(len(ordered)), key=lambda number: -typicality[number])]


def _keeps(row: Row, shown: int, runs: int) -> bool:
    """A log's step counts where most runs took it, and a demonstration's unless it is rare."""
    if min(row.steps) < shown:
        return runs < 5 or len(row.steps) >= runs * (1 / 2 if row.first.part == "work" else 1 / 5)
    return len(row.steps) >= AGREEING and 2 * len(row.steps) > runs


def _steps(rows: Sequence[Row], runs: int, slots: Slots, *, is_shown: bool) -> tuple[LearnedStep, ...]:
    steps: dict[str, LearnedStep] = {}
    is_after_main = False
    for row in rows:
        step, action = row.first, slots.action(row)
        # One run does not show that the error behind a remedy always comes.
        is_required = len(row.steps) == runs and (step.part != "remedy" or runs > 1)
        reasons = {slots.fill(run, one.reason) for run, one in row.steps.items()}
        is_own = step.form == "edit" and (len(reasons) > 1 or not (is_shown or runs > 1))
        purpose = "" if is_own else describe_step(step, is_required=is_required, is_after_main=is_after_main)
        purpose = slots.fill(next(iter(row.steps)), purpose)
        if is_required or action not in steps:
            steps[action] = LearnedStep(action=action, description=purpose, required=is_required)
        is_after_main |= step.part == "main"
    return tuple(steps.values())
