"""Hold a call to the guards, and note what it means for them."""

import os
import time
from pathlib import Path

from hardwon.advising.advice import MARK, Advice, marked
from hardwon.advising.framing import inert
from hardwon.checkouts.folders import root_of
from hardwon.guards import Stop, covers, failed_in, passed_in, stop_of, told
from hardwon.hooks import cues, log, outages, repeats
from hardwon.hooks.enforced import Enforced, enforced_in
from hardwon.hooks.events import Call
from hardwon.hooks.passes import Passes
from hardwon.hooks.replies import Reply
from hardwon.hooks.workplace import Place

DENIALS = 3
"""Then the person is asked."""
QUESTIONS = 3
"""Then the turn ends: where nobody is there to ask, a question is one more denial."""

_LAST_DENIAL = f"\n{MARK} Do not try it again. If you see no other way, stop and tell the user."


def stops_of(line: str, place: Place, *, quiet: bool = False) -> list[tuple[Enforced, Stop]]:
    passes, stops = Passes(place), []
    for note in _enforced(place):
        # What has passed takes a look at every file, so it comes last.
        if (stop := stop_of(note.terms, line)) and note.terms.require:
            stop = stop_of(note.terms, line, passes.of(note.terms.require), place.holds)
        if stop:
            stops.append((note, stop))
            facts = place.conversation, place.project, "stop", note.id, len(text_of([(note, stop)]))
            log.add(log.Entry(os.urandom(8).hex(), time.time(), *facts, quiet, None))
    return stops


def text_of(stops: list[tuple[Enforced, Stop]]) -> str:
    return inert(told([(note.id, note.content, stop) for note, stop in stops]))


def before_command(line: str, place: Place, *, quiet: bool) -> Reply:
    if not (stops := stops_of(line, place, quiet=quiet)) or quiet:
        return Reply()
    text = text_of(stops)
    times = max(repeats.count(place.conversation, note.id, line if stop.is_final else "") for note, stop in stops)
    if times <= DENIALS:
        return Reply(decision="deny", reason=text + (_LAST_DENIAL if times == DENIALS else ""))
    reason = f"{text}\n{MARK} This was stopped {times - 1} times in a row, so it is now the user's decision."
    if times <= DENIALS + QUESTIONS:
        return Reply(decision="ask", reason=reason)
    return Reply(decision="deny", reason=reason, ends_turn=True)  # beside a question, Claude Code would go on


def after_command(line: str, place: Place, *, failed: bool) -> None:
    passes = Passes(place)
    for require in filter(None, {note.terms.require for note in _enforced(place)}):
        if positions := failed_in(require, line) if failed else passed_in(require, line, place.holds):
            passes.note(require, positions, passed=not failed)
            if not failed:
                repeats.reset(place.conversation)


def at_edit(edited: str, place: Place, *, is_done: bool) -> list[Advice]:
    """The notes for that file."""
    file = (Path(place.cwd) / edited).resolve()
    if is_done:
        Passes(place).note_edit(file)
    root = root_of(place.cwd) or Path(place.cwd).resolve()
    if not (file.is_relative_to(root) and cues.may_concern("before", Call(files=[edited]), place.cwd)):
        return []
    path = file.relative_to(root_of(file.parent) or root).as_posix()  # a worktree may lie in its checkout
    return [
        Advice("note", marked(f"For {glob} ({note.id}):", note.content), (f"editing {note.id}",), note.id, is_rule=True)
        for note in _enforced(place)
        if (glob := note.terms.editing) and covers(glob, path)
    ]


def _enforced(place: Place) -> list[Enforced]:
    notes = enforced_in(place)
    outages.end("asking")
    return notes
