"""What each of an agent's events leads to."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from hardwon.hooks import cues, outages, spool
from hardwon.hooks.events import Event, Step
from hardwon.hooks.hidden_failures import may_hide_failure
from hardwon.hooks.replies import Reply
from hardwon.hooks.spool import Spool, Turn
from hardwon.hooks.workplace import Place
from hardwon.repositories import project_of

if TYPE_CHECKING:
    from hardwon.hooks.advice import Advice

PROBE = "hardwon-probe"
"""The conversation of an event that only tests the connection."""


def react(event: Event, *, quiet: bool, exclude: tuple[str, ...]) -> Reply:
    """The event is on disk before anything is asked. If the memory is down, a call goes through."""
    if event.conversation == PROBE:
        return _probed(event)
    _keep(event, exclude)
    try:
        if event.moment == "before":
            return _before_call(event, quiet)
        if event.step:
            return _after_call(event, event.step, quiet)
        if event.moment == "start" or (event.moment == "prompt" and event.prompt.strip()):
            return _before_work(event, quiet)
        return Reply()
    except outages.OutageError as error:
        outages.begin("asking", str(error))
        return Reply()
    finally:
        if event.moment == "end" or (event.moment == "start" and spool.due()):
            from hardwon.hooks.launching import launch

            launch("learning")


def _keep(event: Event, exclude: tuple[str, ...]) -> None:
    own = Spool.of(event.conversation)
    # A subagent's turn begins with no prompt. Unmarked, its steps would never be due if it were interrupted.
    is_unmarked = event.step and not event.has_transcript and not own.entries("begun")
    if is_unmarked or event.moment in ("prompt", "end"):
        project = os.environ.get("MEM_PROJECT") or (None if event.has_transcript else project_of(event.cwd))
        transcript = event.transcript and str(Path(event.transcript).absolute())
        turn = Turn(event.run_id, project, transcript, exclude, event.cwd)
        own.add("ended" if event.moment == "end" else "begun", turn)
    if not event.has_transcript:
        if event.step:
            own.add_step(event.step, event.cwd)
        elif event.prompt:
            own.add_prompt(event.prompt)


def _before_call(event: Event, quiet: bool) -> Reply:
    if not cues.may_concern("before", event.call, event.cwd):
        return Reply()
    from hardwon.hooks import guarding

    place = _place(event)
    if event.call.command:
        return guarding.before_command(event.call.command, place, quiet=quiet)
    notes = [note for file in event.call.files for note in guarding.at_edit(file, place, is_done=False)]
    return _shown(notes, place, quiet)


def _after_call(event: Event, step: Step, quiet: bool) -> Reply:
    from hardwon.hooks import advice

    place, call, found = _place(event), event.call, []
    edited = [] if step.failed else call.files
    if step.failed or may_hide_failure(step.command, step.output):
        found = advice.on_failure(step, place.project, event.cwd)
        outages.end("asking")
    if not call.goes_on and cues.may_concern("after", call, event.cwd):
        from hardwon.hooks import guarding

        with suppress(outages.OutageError):  # the advice is shown all the same
            if call.command:
                guarding.after_command(call.command, place, failed=step.failed)
            found += [note for file in edited for note in guarding.at_edit(file, place, is_done=True)]
    return _shown(found + _companions(edited, place), place, quiet)


def _companions(edited: list[str], place: Place) -> "list[Advice]":
    if not edited:
        return []
    from hardwon.hooks import surroundings

    try:
        return surroundings.after_edit(edited, place)
    except outages.OutageError as error:  # the guards' notes are shown all the same
        outages.begin("asking", str(error))
        return []


def _shown(found: "list[Advice]", place: Place, quiet: bool) -> Reply:
    from hardwon.hooks import showing

    return Reply(showing.show_once(found, place.conversation, place.project, quiet=quiet) if found else "")


def _before_work(event: Event, quiet: bool) -> Reply:
    """At a conversation's start or at a prompt."""
    from hardwon.hooks import advice, repeats, showing, teaching, waiting

    is_start, project = event.moment == "start", _place(event).project
    if event.has_lost_context:
        showing.forget(event.conversation)
    if not is_start and teaching.is_a_persons(event.prompt):
        repeats.reset(event.conversation)
    is_first = not is_start and showing.is_first_time("a prompt", event.conversation)
    found = advice.on_task(event.prompt or None, project, event.cwd, event.run_id, is_first=is_first)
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


def _probed(event: Event) -> Reply:
    from hardwon.hooks.asking import Asker

    try:
        Asker().ask("guards", project=(project := _place(event).project), proposed=False)
    except outages.OutageError as error:
        return Reply(f"{PROBE} fault {error}")
    return Reply(f"{PROBE} project {project}")


def _place(event: Event) -> Place:
    return Place(event.cwd, event.conversation)
