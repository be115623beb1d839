"""What each of Claude Code's events leads to."""

import os
from pathlib import Path

from hardwon.hooks import outages, spool
from hardwon.hooks.events import Event
from hardwon.hooks.hidden_failures import may_hide_failure
from hardwon.hooks.spool import Spool, Turn
from hardwon.repositories import project_of

_ENDS_A_TURN = ("Stop", "SubagentStop", "SessionEnd")


def react(event: Event, *, quiet: bool, exclude: tuple[str, ...]) -> str:
    """Returns the context to add. The event is on disk before anything is asked."""
    _keep(event, exclude)
    try:
        return _advise(event, quiet)
    except outages.OutageError as error:
        outages.begin("asking", str(error))
        return ""
    finally:
        if event.name in _ENDS_A_TURN or (event.name == "SessionStart" and spool.due()):
            from hardwon.hooks.launching import launch

            launch("learning")


def _keep(event: Event, exclude: tuple[str, ...]) -> None:
    own = Spool.of(event.conversation)
    # A subagent's turn begins with no prompt. Unmarked, its steps would never be due if it were interrupted.
    is_unmarked = event.step and not event.has_transcript and not own.entries("begun")
    if is_unmarked or event.name in (*_ENDS_A_TURN, "UserPromptSubmit"):
        project = os.environ.get("MEM_PROJECT") or (None if event.has_transcript else project_of(event.cwd))
        transcript = event.transcript and str(Path(event.transcript).absolute())
        turn = Turn(f"claude-code:{event.conversation}", project, transcript, exclude)
        own.add("ended" if event.name in _ENDS_A_TURN else "begun", turn)
    if not event.has_transcript:
        if event.step:
            own.add_step(event.step, event.cwd)
        elif event.prompt:
            own.add_prompt(event.prompt)


def _advise(event: Event, quiet: bool) -> str:
    step = event.step
    has_failed = step is not None and (step.failed or may_hide_failure(step.command, step.output))
    if not (has_failed or event.name == "SessionStart" or (event.name == "UserPromptSubmit" and event.prompt.strip())):
        return ""
    from hardwon.hooks import advice, showing

    project = os.environ.get("MEM_PROJECT") or project_of(event.cwd) or "default"
    found = advice.on_failure(step, project) if step else advice.on_task(event.prompt or None, project)
    outages.end("asking")
    return showing.show_once(found, event.conversation, project, quiet=quiet)
