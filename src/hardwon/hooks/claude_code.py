"""`mem hooks run`: take one event from standard input. Whatever happens, the exit code is 0.

Most events are calls that need nothing. Until that is known, not even `typing` is loaded.
"""

# ruff: noqa: SIM105 - contextlib loads slowly

import json
import os
import sys

from hardwon.hooks.cues import EDITORS, may_concern
from hardwon.hooks.fields import subject_of, text_of


def main(args: list[str]) -> None:
    """An unknown option is ignored: a usage error's exit code would erase the user's prompt."""
    words = [part for arg in args for part in (arg.split("=", 1) if arg.startswith("--exclude=") else [arg])]
    exclude = [value for name, value in zip(words, words[1:], strict=False) if name == "--exclude"]  # noqa: RUF007
    run(quiet="--quiet" in words, exclude=exclude)
    try:
        sys.stdout.flush()
    except OSError:
        pass
    os._exit(0)  # unloading the modules would take a tenth of the hook's time


def run(*, quiet: bool, exclude: list[str]) -> None:
    sent = sys.stdin.buffer.read()
    if os.environ.get("MEM_DISTILLING"):
        return
    try:
        fields = json.loads(sent.removeprefix(b"\xef\xbb\xbf").decode(errors="replace"))
        if not text_of(fields, "hook_event_name") or not text_of(fields, "session_id"):
            raise ValueError("it needs `hook_event_name` and `session_id`")
    except (ValueError, RecursionError) as error:
        print(f"mem: standard input is no hook event: {error}", file=sys.stderr)
        return
    try:
        _answer(fields, quiet, tuple(exclude))
    except Exception as error:
        print(f"mem: the hook failed with {type(error).__name__}: see `mem status`", file=sys.stderr)
        _note_fault(error)


def _answer(fields: dict[str, object], quiet: bool, exclude: tuple[str, ...]) -> None:
    call = text_of(fields, "tool_name"), subject_of(fields), text_of(fields, "cwd")
    if fields["hook_event_name"] == "PreToolUse" and not may_concern("before", *call):
        return
    from hardwon.hooks.edits import has_edited
    from hardwon.hooks.events import read_event
    from hardwon.hooks.hidden_failures import may_hide_failure

    event = read_event(fields)
    if (step := event.step) and not step.failed and event.has_transcript:
        tool, subject, cwd = call
        is_news = tool in EDITORS and not has_edited(event.conversation, os.path.join(cwd, subject))  # noqa: PTH118
        if not is_news and not may_hide_failure(step.command, step.output) and not may_concern("after", *call):
            return
    from hardwon.hooks.reacting import react

    if reply := react(event, quiet=quiet, exclude=exclude).fields(event.name):
        print(json.dumps(reply))


def _note_fault(error: Exception) -> None:
    try:
        from hardwon.hooks import outages

        outages.begin("asking", f"{type(error).__name__}: {error}")
    except Exception:
        pass
