"""`mem hooks run`: take one event from standard input. Whatever happens, the exit code is 0."""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from hardwon.hooks.events import Event, read_event
from hardwon.hooks.hidden_failures import may_hide_failure


def main(args: Sequence[str]) -> None:
    """An unknown option is ignored: a usage error's exit code would erase the user's prompt."""
    words = [part for arg in args for part in (arg.split("=", 1) if arg.startswith("--exclude=") else [arg])]
    exclude = [value for name, value in zip(words, words[1:], strict=False) if name == "--exclude"]  # noqa: RUF007
    run(quiet="--quiet" in words, exclude=exclude)
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(0)  # unloading the modules would take a tenth of the hook's time


def run(*, quiet: bool, exclude: Sequence[str]) -> None:
    try:
        event = read_event(sys.stdin.buffer.read())
    except (ValueError, RecursionError) as error:
        print(f"mem: standard input is no hook event: {error}", file=sys.stderr)
        return
    if _is_uneventful(event):
        return
    try:
        from hardwon.hooks.reacting import react

        if context := react(event, quiet=quiet, exclude=tuple(exclude)):
            print(json.dumps({"hookSpecificOutput": {"hookEventName": event.name, "additionalContext": context}}))
    except Exception as error:
        print(f"mem: the hook failed with {type(error).__name__}: see `mem status`", file=sys.stderr)
        with suppress(Exception):
            from hardwon.hooks import outages

            outages.begin("asking", f"{type(error).__name__}: {error}")


def _is_uneventful(event: Event) -> bool:
    """Most calls succeed and are in the transcript, and for those nothing more is loaded."""
    if not (step := event.step):
        return False
    return not step.failed and event.has_transcript and not may_hide_failure(step.command, step.output)
