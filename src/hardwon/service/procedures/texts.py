"""Work out a procedure's text: what its runs teach, under whatever people wrote over it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from hardwon.learn import skills, written_remedy
from hardwon.learn.trust import independent
from hardwon.learn.workflows import is_workflow, merge_workflow
from hardwon.model import limits
from hardwon.model.fixes import KnownFix, Origin, Trial
from hardwon.model.occurrences import Occurrence
from hardwon.model.procedures import ProcedureStep, ProcedureText
from hardwon.model.tasks import LearnedSkill, Task
from hardwon.store import fixes, kept, occurrences, procedures, tasks
from hardwon.store.versions import StoredVersion

MERGED = 50


@dataclass(frozen=True)
class Taught:
    """What a procedure's runs teach."""

    name: str
    text: ProcedureText
    rests_on_bypass: bool
    is_volunteered: bool
    runs: Sequence[Task]
    is_kept: bool = False
    """No run teaches it any more. It stands as it did, for what people have said of it."""


def taught(connection: sa.Connection, pk: int, bypasses: Sequence[str]) -> Taught | None:
    stored = tasks.latest_successes(connection, pk, MERGED)
    if not stored and (as_kept := _as_kept(connection, pk, bypasses)):
        return as_kept
    if not stored:
        # A workflow, or a run that is still growing, may succeed yet. Its id and its outcomes wait for that.
        last = tasks.latest(connection, pk, 1)
        stored = last if last and (is_workflow(last[0].task) or tasks.any_may_grow(connection, pk)) else []
    return _merged(_still_advised(connection, stored), bypasses) if stored else None


def _still_advised(connection: sa.Connection, stored: Sequence[tasks.StoredTask]) -> list[tuple[Origin, Task]]:
    """A skill does not repeat a fix that was erased or retired, or whose steps a person replaced."""
    runs = {one.origin.run for one in stored}
    failures = {step.failed_at for one in stored for step in one.task.steps}
    failures |= {pitfall.failed_at for one in stored for pitfall in one.task.pitfalls}
    met = occurrences.of_runs(connection, runs, {at for at in failures if at is not None})
    known = fixes.known(connection, {one.fix_pk for one in met})
    overruled = {run: occurrences.erased_positions(connection, run) for run in runs}
    for one in met:
        if (fix := known.get(one.fix_pk)) and _overrules(fix, one.occurrence):
            overruled[one.origin.run].add(one.occurrence.failed_at)
    return [(one.origin, skills.without_fixes(one.task, overruled[one.origin.run])) for one in stored]


def _overrules(fix: KnownFix, occurrence: Occurrence) -> bool:
    steps = None if fix.authored.suggested else fix.authored.steps
    is_replaced = steps and written_remedy(steps, occurrence.symptom) != occurrence.remedy
    return fix.standing.status == "retired" or bool(is_replaced)


def trials_in_runs(connection: sa.Connection, pk: int) -> list[Trial]:
    """A run and its forks count once: for the procedure if it ever worked there, else against it."""
    trials, last = tasks.trials(connection, pk), tasks.latest(connection, pk, 1)
    origins = tasks.origins(connection, pk) if last and not is_workflow(last[0].task) else []
    groups = [[trials.pop(run) for run in group] for group in independent(one for one in origins if one.lineage)]
    joined = (Trial(success=any(one.success for one in group), at=max(one.at for one in group)) for group in groups)
    return [*trials.values(), *joined]


def _as_kept(connection: sa.Connection, pk: int, bypasses: Sequence[str]) -> Taught | None:
    """Once one of its runs is erased, its text is made again from the others. Only a person vouches for it."""
    found = kept.of(connection, pk)
    if not (done := [(one.origin, one.task) for one in found if one.task]):
        return None
    if text := found[0].text:
        name, runs = procedures.get(connection, [pk])[pk].name, [task for _, task in done]
        return Taught(name, text, rests_on_bypass=False, is_volunteered=False, runs=runs, is_kept=True)
    return replace(_merged(done, bypasses), is_volunteered=False, is_kept=True)


def _merged(done: Sequence[tuple[Origin, Task]], bypasses: Sequence[str]) -> Taught:
    runs = [task for _, task in done]
    if of_workflow := is_workflow(runs[0]):
        skill = merge_workflow(runs)
    else:
        groups = independent(origin for origin, _ in done if not origin.is_demonstration)
        logged = [[task for origin, task in done if origin.run in group] for group in groups]
        skill = skills.merge([task for origin, task in done if origin.is_demonstration], bypasses, logged)
    text = _text_of(skill, of_workflow=of_workflow)
    return Taught(skill.name, text, skill.rests_on_bypass, skill.is_volunteered, runs)


def texts_of(history: Sequence[StoredVersion], learned: ProcedureText | None) -> list[ProcedureText | None]:
    """The learned text, and then each version's. None where all that it said has been erased."""
    texts, written = [learned], None
    for version in history:
        if version.procedure:
            written = _joined(version.procedure, written)
        texts.append(_laid_over(written, learned) if written else learned)
    return texts


def _joined(edit: ProcedureText, earlier: ProcedureText | None) -> ProcedureText:
    """All that people have written up to this edit."""
    if not earlier:
        return edit
    taken = {part: getattr(earlier, part) for part in edit.inherited}
    return edit.model_copy(update={**taken, "inherited": [part for part in taken if part in earlier.inherited]})


def edit_of(changes: dict[str, Any]) -> ProcedureText:
    """It copies nothing of the text below it, which goes on learning and can be erased."""
    inherited = [name for name in ProcedureText.parts() if name not in changes]
    return ProcedureText.model_validate({"goal": "-", **changes, "inherited": inherited})


def written_over(
    history: Sequence[StoredVersion], old: ProcedureText, new: ProcedureText, left_out: Iterable[str]
) -> ProcedureText | None:
    """What to store of a revision. Of a text that came from runs, only the parts that were changed are the person's."""
    changes = {part: getattr(new, part) for part in new.parts() if getattr(new, part) != getattr(old, part)}
    changes |= {part: getattr(new, part) for part in left_out if changes}
    is_theirs = any(one.procedure and not (one.procedure.inherited or one.record_pk) for one in history)
    return None if not changes else new if is_theirs else edit_of(changes)


def _laid_over(written: ProcedureText, below: ProcedureText | None) -> ProcedureText | None:
    if not written.inherited:
        return written
    if below:
        return written.text_alone().model_copy(update={name: getattr(below, name) for name in written.inherited})
    if not written.steps:
        return None
    goal = written.steps[0].action[: limits.MAX_LABEL_LENGTH].strip() if "goal" in written.inherited else written.goal
    kind = "skill" if "type" in written.inherited else written.type
    return written.text_alone().model_copy(update={"goal": goal or written.goal, "type": kind})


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
