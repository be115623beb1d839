"""Work out a procedure's text: what its runs teach, under whatever people wrote over it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from hardwon.learn import skills
from hardwon.learn.workflows import is_workflow, merge_workflow
from hardwon.model import limits
from hardwon.model.procedures import ProcedureStep, ProcedureText
from hardwon.model.tasks import LearnedSkill, Task
from hardwon.store import kept, procedures, tasks
from hardwon.store.versions import StoredVersion

MERGED = 50


@dataclass(frozen=True)
class Taught:
    """What a procedure's runs teach."""

    name: str
    text: ProcedureText
    rests_on_bypass: bool
    runs: Sequence[Task]
    is_kept: bool = False
    """No run teaches it any more. It stands as it did, for what people have said of it."""


def taught(connection: sa.Connection, pk: int, bypasses: Sequence[str]) -> Taught | None:
    runs = [one.task for one in tasks.latest_successes(connection, pk, MERGED)]
    if not runs and (as_kept := _as_kept(connection, pk, bypasses)):
        return as_kept
    if not runs:
        # A workflow, or a run that is still growing, may succeed yet. Its id and its outcomes wait for that.
        last = [one.task for one in tasks.latest(connection, pk, 1)]
        runs = last if last and (is_workflow(last[0]) or tasks.any_may_grow(connection, pk)) else []
    return _merged(runs, bypasses) if runs else None


def _as_kept(connection: sa.Connection, pk: int, bypasses: Sequence[str]) -> Taught | None:
    """Once one of its runs is erased, its text is made again from the others."""
    found = kept.of(connection, pk)
    if not (runs := [one.task for one in found if one.task]):
        return None
    if text := found[0].text:
        return Taught(procedures.get(connection, [pk])[pk].name, text, rests_on_bypass=False, runs=runs, is_kept=True)
    return replace(_merged(runs, bypasses), is_kept=True)


def _merged(runs: Sequence[Task], bypasses: Sequence[str]) -> Taught:
    skill = merge_workflow(runs) if is_workflow(runs[0]) else skills.merge(runs, bypasses)
    return Taught(skill.name, _text_of(skill, of_workflow=is_workflow(runs[0])), skill.rests_on_bypass, runs)


def texts_of(history: Sequence[StoredVersion], learned: ProcedureText | None) -> list[ProcedureText | None]:
    """The learned text, and then each version's. None where all that it said has been erased."""
    texts = [learned]
    for version in history:
        texts.append(_laid_over(version.procedure, texts[-1]) if version.procedure else texts[-1])
    return texts


def edit_of(changes: dict[str, Any]) -> ProcedureText:
    """It copies nothing of the text below it, which goes on learning and can be erased."""
    inherited = [name for name in ProcedureText.parts() if name not in changes]
    return ProcedureText.model_validate({"goal": "-", **changes, "inherited": inherited})


def _laid_over(written: ProcedureText, below: ProcedureText | None) -> ProcedureText | None:
    if not written.inherited:
        return written
    if below:
        return written.text_alone().model_copy(update={name: getattr(below, name) for name in written.inherited})
    if not written.steps:
        return None
    goal = written.steps[0].action[: limits.MAX_LABEL_LENGTH].strip() if "goal" in written.inherited else written.goal
    return ProcedureText(goal=goal or written.goal, type="skill", steps=written.steps)


def _text_of(skill: LearnedSkill, *, of_workflow: bool) -> ProcedureText:
    """Cut to the limits of what a person may write."""
    steps = [
        ProcedureStep(**dict(step) | {"action": step.action[: limits.MAX_STEP_LENGTH]})
        for step in skill.steps[: limits.MAX_STEPS]
    ]
    lists: dict[str, Any] = {
        name: [line[: limits.MAX_STEP_LENGTH] for line in getattr(skill, name)[: limits.MAX_STEPS] if line.strip()]
        for name in ("examples", "prerequisites", "precautions")
    }
    return ProcedureText(
        goal=skill.description[: limits.MAX_LABEL_LENGTH].strip() or skill.name,
        type="workflow" if of_workflow else "skill",
        trigger=skill.when_to_use[: limits.MAX_LABEL_LENGTH],
        steps=steps,
        **lists,
    )
