"""What each of an agent's events leads to."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from hardwon.hooks import compactions, cues, outages, spool
from hardwon.hooks.events import Event, Step
from hardwon.hooks.hidden_failures import may_hide_failure
from hardwon.hooks.replies import Reply
from hardwon.hooks.spool import Spool, Turn
from hardwon.hooks.workplace import Place
from hardwon.repositories import project_of

if TYPE_CHECKING:
    from hardwon.advising.advice import Advice

PROBE = "hardwon-probe"
"""The conversation of an event that only tests the connection."""


def react(event: Event, *, quiet: bool, exclude: tuple[str, ...]) -> Reply:
    """The event is on disk before anything is asked. If the memory is down, a call goes through."""
    if is_probe(event):
        return _probed(event)
    _keep(event, exclude)
    try:
        if event.moment == "before":
            return _before_call(event, quiet)
        if event.step:
            return _after_call(event, event.step, quiet)
        if event.moment == "start" or (event.moment == "prompt" and event.prompt.strip()):
            return _before_work(event, quiet)
        if event.moment == "compact":
            compactions.note(event.conversation, has_lost=True)
        return Reply()
    except outages.OutageError as error:
        outages.begin("asking", str(error))
        return Reply()
    finally:
        if event.moment == "end" or (event.moment == "start" and spool.due()):
            from hardwon.hooks.launching import launch_learning

            launch_learning()


def is_probe(event: Event) -> bool:
    return event.conversation.partition(":")[0] == PROBE


def _keep(event: Event, exclude: tuple[str, ...]) -> None:
    own = Spool.of(event.conversation)
    # A subagent's turn begins with no prompt. Unmarked, its steps would never be due if it were interrupted.
    is_unmarked = event.step and not event.has_transcript and not own.entries("begun")
    if is_unmarked or event.moment in ("prompt", "end"):
        project = os.environ.get("MEM_PROJECT") or (None if event.has_transcript else project_of(event.cwd))
        transcript = event.transcript and str(Path(event.transcript).absolute())
        turn = Turn(event.run_id, project, transcript, exclude, event.cwd, event.session)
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
    if step.failed or may_hide_failure(step.command, step.output, has_ended=step.has_ended):
        found = advice.on_failure(step, place.project, event.cwd)
        outages.end("asking")
    if step.has_ended and cues.may_concern("after", call, event.cwd):
        from hardwon.hooks import guarding

        with suppress(outages.OutageError):  # the advice is shown all the same
            if call.command:
                guarding.after_command(call.command, place, failed=step.failed)
            found += [note for file in edited for note in guarding.at_edit(file, place, is_done=True)]
    found += _companions(edited, place)
    if not compactions.has_lost(event.conversation):
        return _shown(found, place, quiet)
    shown = _shown(found + _standing(event), place, quiet)
    return shown if quiet else Reply(_with_teaching(shown.context, event, is_start=True))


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
    from hardwon.hooks import advice, repeats, showing, waiting

    place = _place(event)
    if event.prompt:
        repeats.reset(event.conversation)
    if cues.is_remote():  # so the turn's first call sees a guard that a colleague has just added
        Path(cues.cues_path(event.cwd)).unlink(missing_ok=True)
    if not event.reaches_agent:
        return Reply()
    is_start = event.moment == "start" or compactions.has_lost(event.conversation)
    found = _standing(event) if is_start else []
    if event.moment == "prompt":
        is_first = showing.is_first_time("a prompt", event.conversation)
        found += advice.on_task(event.prompt, place.project, event, is_first=is_first)
    outages.end("asking")
    shown = _shown(found, place, quiet).context
    if quiet:
        return Reply()
    notice = waiting.notice(place.project, is_start=is_start) if event.reaches_person else ""
    return Reply(_with_teaching(shown, event, is_start=is_start), notice)


def _standing(event: Event) -> "list[Advice]":
    """What a conversation is told at its start, and again when it has lost that."""
    from hardwon.hooks import advice, showing

    if event.has_lost_context or compactions.has_lost(event.conversation):
        showing.forget(event.conversation)
        compactions.note(event.conversation, has_lost=False)
    return advice.on_task(None, _place(event).project, event)


def _with_teaching(shown: str, event: Event, *, is_start: bool) -> str:
    from hardwon.hooks import showing, teaching

    if is_start and showing.is_first_time("how to record a lesson", event.conversation):
        return f"{shown}\n{teaching.HOW}".lstrip()
    return f"{shown}\n{teaching.REMINDER}".lstrip() if teaching.looks_like_a_correction(event.prompt) else shown


def _probed(event: Event) -> Reply:
    from hardwon.hooks.asking import Asker

    try:
        Asker().ask("guards", project=(project := _place(event).project), proposed=False)
    except outages.OutageError as error:
        return Reply(f"{PROBE} fault {error}")
    return Reply(f"{PROBE} project {project}")


def _place(event: Event) -> Place:
    return Place(event.cwd, event.conversation)
