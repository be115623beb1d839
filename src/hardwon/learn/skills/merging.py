"""Merge the successful runs of one task into a skill."""

from collections.abc import Sequence

from hardwon.learn.commands.effects import STANDARD_TOOLS
from hardwon.learn.skills import wording
from hardwon.learn.skills.alignment import Row, align
from hardwon.learn.skills.api_calls import without_values
from hardwon.learn.skills.arguments import with_tests_slot
from hardwon.learn.skills.goals import topic_of
from hardwon.learn.skills.likeness import overlap
from hardwon.learn.skills.names import name_of
from hardwon.learn.skills.precautions import precautions_of, rests_on_bypass
from hardwon.learn.skills.slots import Slots
from hardwon.learn.skills.templates import action_of, places_of
from hardwon.learn.words import split_words, vocabulary
from hardwon.model.tasks import LearnedSkill, LearnedStep, Task

_MAX_EXAMPLES = 2
_ALWAYS_THERE = STANDARD_TOOLS - vocabulary("curl jq git ssh wget zip unzip createdb createuser dropdb") | {"", "echo"}


def merge(tasks: Sequence[Task], bypasses: Sequence[str]) -> LearnedSkill:
    """If any run did without a bypass, the skill is made of such runs alone."""
    clean = [task for task in tasks if not rests_on_bypass(task, bypasses)]
    runs = _most_typical_first(clean or tasks)
    rows = align(runs)
    places = [] if runs[0].tested_code is not None else [place for row in rows for place in places_of(row).values()]
    slots = Slots([task.goal for task in runs], places)
    steps = _steps(rows, runs, slots)
    goals = [
        without_values(task.goal, task) if task.main.form == "api" else slots.fill(run, task.goal)
        for run, task in enumerate(runs)
    ]
    return LearnedSkill(
        name=name_of(runs, goals),
        description=wording.description_of(runs, goals),
        when_to_use=wording.when_to_use(runs, goals),
        steps=steps,
        examples=_examples(runs),
        prerequisites=_tools(rows),
        precautions=precautions_of(runs, steps, slots, bypasses),
        rests_on_bypass=not clean,
    )


def _most_typical_first(tasks: Sequence[Task]) -> list[Task]:
    """The order depends on the tasks alone, and not on how they came."""
    ordered = sorted(tasks, key=lambda task: (len(task.goal), task.model_dump_json()))
    traits = [topic_of(task.goal) | {f"run {step.key}" for step in task.steps} for task in ordered]
    typicality = [round(sum(overlap(one, other) for other in traits), 6) for one in traits]
    return [ordered[number] for number in sorted(range(len(ordered)), key=lambda number: -typicality[number])]


def _steps(rows: Sequence[Row], runs: Sequence[Task], slots: Slots) -> tuple[LearnedStep, ...]:
    steps: dict[str, LearnedStep] = {}
    is_after_main = False
    for row in rows:
        step = row.steps[row.typical]
        is_test = runs[0].tested_code is not None and step.part == "main"
        action = with_tests_slot(step.text, step.key) if is_test else action_of(row, slots)
        # One run does not show that the error behind a remedy always comes.
        is_required = len(row.steps) == len(runs) and (step.part != "remedy" or len(runs) > 1)
        purpose = wording.describe_step(step, is_required=is_required, is_after_main=is_after_main)
        purpose = "" if _only_restates(purpose, action) else purpose
        if action not in steps or (is_required and not steps[action].required):
            steps.pop(action, None)
            steps[action] = LearnedStep(
                action=action, description=slots.fill(row.typical, purpose), required=is_required
            )
        is_after_main |= step.part == "main"
    return tuple(steps.values())


def _only_restates(purpose: str, action: str) -> bool:
    """As "Run train.py" does for `python train.py`."""
    return set(split_words(purpose.lower())) - {"run"} <= set(split_words(action.lower()))


def _examples(runs: Sequence[Task]) -> tuple[str, ...]:
    """API calls give none: their arguments are people's data."""
    scripts = ("\n".join(step.text for step in task.steps) for task in runs if task.main.form != "api")
    return tuple(dict.fromkeys(scripts))[:_MAX_EXAMPLES]


def _tools(rows: Sequence[Row]) -> tuple[str, ...]:
    tools = (row.first.tool for row in rows)
    return tuple(dict.fromkeys(tool for tool in tools if tool not in _ALWAYS_THERE and "/" not in tool))
