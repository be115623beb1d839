"""What each of Claude Code's events leads to."""

import os
from contextlib import suppress
from pathlib import Path

from hardwon.hooks import cues, outages, spool
from hardwon.hooks.events import Event, Step
from hardwon.hooks.hidden_failures import may_hide_failure
from hardwon.hooks.replies import Reply
from hardwon.hooks.spool import Spool, Turn
from hardwon.hooks.workplace import Place
from hardwon.repositories import project_of

_ENDS_A_TURN = ("Stop", "SubagentStop", "SessionEnd")
_LOSE_CONTEXT = ("compact", "clear")


def react(event: Event, *, quiet: bool, exclude: tuple[str, ...]) -> Reply:
    """The event is on disk before anything is asked. If the memory is down, a call goes through."""
    _keep(event, exclude)
    try:
        if event.name == "PreToolUse":
            return _before_call(event, quiet)
        if event.step:
            return _after_call(event, event.step, quiet)
        if event.name == "SessionStart" or (event.name == "UserPromptSubmit" and event.prompt.strip()):
            return _before_work(event, quiet)
        return Reply()
    except outages.OutageError as error:
        outages.begin("asking", str(error))
        return Reply()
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
        turn = Turn(_run_id(event), project, transcript, exclude, event.cwd)
        own.add("ended" if event.name in _ENDS_A_TURN else "begun", turn)
    if not event.has_transcript:
        if event.step:
            own.add_step(event.step, event.cwd)
        elif event.prompt:
            own.add_prompt(event.prompt)


def _before_call(event: Event, quiet: bool) -> Reply:
    if not cues.may_concern("before", event.call.tool, event.call.subject, event.cwd):
        return Reply()
    from hardwon.hooks import guarding

    place = _place(event)
    if event.call.tool in cues.EDITORS:
        return guarding.at_edit(event.call, place, is_done=False, quiet=quiet)
    return guarding.before_command(event.call.subject, place, quiet=quiet)


def _after_call(event: Event, step: Step, quiet: bool) -> Reply:
    shown = ""
    if step.failed or may_hide_failure(step.command, step.output):
        from hardwon.hooks import advice, showing

        found = advice.on_failure(step, project := _place(event).project, event.cwd)
        outages.end("asking")
        shown = showing.show_once(found, event.conversation, project, quiet=quiet)
    if event.call.tool in cues.EDITORS and event.call.subject and not step.failed:
        shown = _after_edit(event, quiet)
    if not event.call.goes_on and cues.may_concern("after", event.call.tool, event.call.subject, event.cwd):
        from hardwon.hooks import guarding

        place = _place(event)
        with suppress(outages.OutageError):  # the advice is shown all the same
            if event.call.tool not in cues.EDITORS:
                guarding.after_command(event.call.subject, place, failed=step.failed)
            elif not step.failed:
                note = guarding.at_edit(event.call, place, is_done=True, quiet=quiet).context
                shown = "\n".join(filter(None, [note, shown]))
    return Reply(shown)


def _after_edit(event: Event, quiet: bool) -> str:
    from hardwon.hooks import showing, surroundings

    place = _place(event)
    try:
        found = surroundings.after_edit(event.call.subject, place)
    except outages.OutageError as error:  # the guards hear of the edit all the same
        outages.begin("asking", str(error))
        return ""
    return showing.show_once(found, place.conversation, place.project, quiet=quiet)


def _before_work(event: Event, quiet: bool) -> Reply:
    """At a conversation's start or at a prompt."""
    from hardwon.hooks import advice, repeats, showing, teaching, waiting

    is_start, project = event.name == "SessionStart", _place(event).project
    if event.source in _LOSE_CONTEXT:
        showing.forget(event.conversation)
    if not is_start and teaching.is_a_persons(event.prompt):
        repeats.reset(event.conversation)
    is_first = not is_start and showing.is_first_time("a prompt", event.conversation)
    found = advice.on_task(event.prompt or None, project, event.cwd, _run_id(event), is_first=is_first)
    outages.end("asking")
    if cues.is_remote():  # so the turn's first call sees a guard that a colleague has just added
        Path(cues.cues_path(event.cwd)).unlink(missing_ok=True)
    lines = [showing.show_once(found, event.conversation, project, quiet=quiet)]
    if quiet:
        return Reply()
    if is_start and showing.is_first_time("how to record a lesson", event.conversation):
        lines.append(teaching.HOW)
    elif teaching.looks_like_a_correction(event.prompt):
        lines.append(teaching.REMINDER)
    return Reply("\n".join(filter(None, lines)), waiting.notice(project, is_start=is_start))


def _run_id(event: Event) -> str:
    return f"claude-code:{event.conversation}"


def _place(event: Event) -> Place:
    return Place(event.cwd, event.conversation)
