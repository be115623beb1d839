"""The runs of one workflow type are one task, whatever each was asked."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from hardwon.learn.words import digest, shorten
from hardwon.model.evidence import Record
from hardwon.model.occurrences import RunErrors
from hardwon.model.tasks import LearnedSkill, LearnedStep, Pitfall, Task, TaskStep

_MARK = "workflow:"
_MAX_STEPS = 100
_MAX_PRECAUTIONS = 5


def read_workflow(name: str, records: Sequence[Record], errors: RunErrors, success: bool | None) -> list[Task]:
    """None while the run is open. Its steps are the tools that it called with success, each once."""
    if success is None or not records or records[-1].timestamp is None:
        return []
    calls = {one.tool: one for one in records if one.tool and one.tool != name and not (one.is_error or one.exit_code)}
    kept = list(calls.items())[:_MAX_STEPS]
    pitfalls = (
        Pitfall(key=seen.symptom.tool, error=shorten(seen.symptom.error, 200), remedy=())
        for seen in errors.sightings[:_MAX_PRECAUTIONS]
        if seen.symptom.tool != name.lower()
    )
    task = Task(
        goal=name,
        anchor=_MARK + digest(name),
        succeeded=success,
        started_at=records[0].source_position or 0,
        ended_at=records[-1].source_position or 0,
        positions=tuple(record.source_position or 0 for _, record in kept),
        at=records[-1].timestamp,
        steps=tuple(TaskStep(text=tool, form="api", tool=tool, key=tool, part="work") for tool, _ in kept),
        pitfalls=tuple(pitfalls),
    )
    return [task]


def is_workflow(task: Task) -> bool:
    return task.anchor.startswith(_MARK)


def merge_workflow(tasks: Sequence[Task]) -> LearnedSkill:
    places: dict[str, list[float]] = {}
    for task in tasks:
        for number, step in enumerate(task.steps):
            places.setdefault(step.text, []).append(number / len(task.steps))
    ordered = sorted(places, key=lambda step: (fmean(places[step]), step))[:_MAX_STEPS]
    met = Counter(f"{one.key} has failed with: {one.error}" for task in tasks for one in task.pitfalls)
    return LearnedSkill(
        name=tasks[0].goal,
        description=f"Run the workflow {tasks[0].goal}",
        when_to_use="",
        steps=tuple(LearnedStep(action=s, description="", required=len(places[s]) == len(tasks)) for s in ordered),
        examples=(),
        prerequisites=(),
        precautions=tuple(sorted(met, key=lambda line: (-met[line], line))[:_MAX_PRECAUTIONS]),
        rests_on_bypass=False,
        is_volunteered=True,
    )
