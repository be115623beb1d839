"""Find what there is to say about a failure or a task, as it holds in the agent's checkout."""

import os

from hardwon.advising import failures, tasks
from hardwon.advising.advice import Advice
from hardwon.hooks.asking import Asker
from hardwon.hooks.events import Event, Step

_CHECK_SECONDS = 0.5
"""For git to say what became of the files."""


def on_failure(step: Step, project: str, cwd: str = ".") -> list[Advice]:
    found = failures.on_failure(Asker().ask, step, project)
    return [fresh for one in found if (fresh := _as_it_holds(one, step, cwd) if one.steps else one)]


def on_task(task: str | None, project: str, event: Event, *, is_first: bool = False) -> list[Advice]:
    """Without a task, the project's standing advice. What an instruction file holds is not said again."""
    from hardwon.hooks import surroundings

    brief = tasks.brief_for(Asker().ask, task, project, event.run_id)
    brief = surroundings.volunteered(brief, is_first_prompt=is_first)
    if not any(brief[section] for section in (*tasks.SECTIONS, *surroundings.PARTS)):
        return []
    from hardwon.checkouts.folders import root_of
    from hardwon.checkouts.freshness import freshened
    from hardwon.hooks.written import Written

    if root := root_of(event.cwd):
        brief = freshened(brief, root, seconds=_CHECK_SECONDS)
    return [*tasks.memories_in(brief, Written(event.cwd, event.agent).holds), *surroundings.in_brief(brief)]


def _as_it_holds(remedy: Advice, step: Step, cwd: str) -> Advice | None:
    """Steps name their files from where they ran, so they are only checked at the checkout's top."""
    from hardwon.checkouts.folders import root_of
    from hardwon.checkouts.freshness import fresh_fix

    if not (root := root_of(cwd)) or str(root) != os.path.realpath(cwd):
        return remedy
    steps = "\n".join(one for one in remedy.steps if not one.startswith("#"))
    text = fresh_fix(remedy.text, steps, f"{step.command}\n{step.output}", root, _CHECK_SECONDS)
    return remedy._replace(text=text) if text else None
