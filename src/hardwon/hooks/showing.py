"""Show advice once in a conversation, and note that it was shown."""

import os
import time
from collections.abc import Sequence
from pathlib import Path

from hardwon.advising.advice import Advice
from hardwon.advising.checksums import checksum
from hardwon.advising.framing import framed, text_of
from hardwon.hooks import log
from hardwon.hooks.folder import hooks_folder, locked
from hardwon.hooks.spool import Spool, Trial


def show_once(found: Sequence[Advice], conversation: str, project: str, *, quiet: bool = False) -> str:
    """The text for an agent, or "" if none of it is new."""
    if not found:
        return ""
    with locked(file := _marks_file(conversation)):  # an agent's calls run side by side
        marks = set(file.read_text(encoding="utf-8").splitlines())
        text, shown = framed(found, marks)
        for advice in shown:
            _note(advice, len(text_of(advice)), conversation, project, quiet)
        file.write_text("\n".join(marks), encoding="utf-8")
    return "" if quiet else text


def is_first_time(mark: str, conversation: str) -> bool:
    with locked(file := _marks_file(conversation)):
        marks = file.read_text(encoding="utf-8").splitlines()
        file.write_text("\n".join({*marks, mark}), encoding="utf-8")
    return mark not in marks


def forget(conversation: str) -> None:
    """The agent has lost what it was shown."""
    _marks_file(conversation).unlink(missing_ok=True)


def _marks_file(conversation: str) -> Path:
    return hooks_folder() / "shown" / checksum(conversation)


def _note(advice: Advice, characters: int, conversation: str, project: str, quiet: bool) -> None:
    id, now = os.urandom(8).hex(), time.time()
    commands = advice.commands
    followed: log.Followed | None = "pending" if commands else None
    log.add(log.Entry(id, now, conversation, project, advice.kind, advice.memory, characters, quiet, followed))
    if commands and advice.memory:
        # The steps come from the memory, which has redacted them and the question too.
        trial = Trial(id, advice.memory, now, advice.failures, quiet, commands)
        Spool.of(conversation).add("trial", trial)
