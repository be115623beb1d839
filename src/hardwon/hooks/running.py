"""`mem hooks run`: take one event from standard input. Whatever happens, the exit code is 0.

Most events are calls that need nothing. Until that is known, not even `typing` is loaded.
"""

# ruff: noqa: SIM105 - contextlib loads slowly

import json
import os
import sys

from hardwon.hooks.agents import DEFAULT, NAMES, agent_named
from hardwon.hooks.agents.protocol import Agent, Fields
from hardwon.hooks.cues import may_concern
from hardwon.hooks.events import Event
from hardwon.hooks.fields import text_of
from hardwon.marks import follow_service

_WITH_VALUES = ("--exclude=", "--agent=")


def main(args: list[str]) -> None:
    name, quiet, exclude = options_in(args)
    run(name, quiet=quiet, exclude=exclude)
    try:
        sys.stdout.flush()
    except OSError:
        pass
    os._exit(0)  # unloading the modules would take a tenth of the hook's time


def options_in(args: list[str]) -> tuple[str, bool, list[str]]:
    """The agent, `--quiet` and each `--exclude`. Others are ignored: a usage error would erase the user's prompt."""
    words = [part for arg in args for part in (arg.split("=", 1) if arg.startswith(_WITH_VALUES) else [arg])]
    pairs = list(zip(words, words[1:], strict=False))  # noqa: RUF007
    exclude = [value for name, value in pairs if name == "--exclude"]
    return dict(pairs).get("--agent", DEFAULT), "--quiet" in words, exclude


def run(name: str, *, quiet: bool, exclude: list[str]) -> None:
    sent = sys.stdin.buffer.read()
    if os.environ.get("MEM_DISTILLING"):
        return
    if name not in NAMES:
        print(f"mem: --agent is one of {', '.join(NAMES)}", file=sys.stderr)
        return
    try:
        fields = json.loads(sent.removeprefix(b"\xef\xbb\xbf").decode(errors="replace"))
        session = text_of(fields, "session_id") or text_of(fields, "conversation_id")
        if not text_of(fields, "hook_event_name") or not session:
            raise ValueError("it needs `hook_event_name` and `session_id`")
    except (ValueError, RecursionError) as error:
        print(f"mem: standard input is no hook event: {error}", file=sys.stderr)
        return
    try:
        if answer := answer_to(agent_named(name), fields, quiet=quiet, exclude=tuple(exclude)):
            print(json.dumps(answer))
    except Exception as error:
        print(f"mem: the hook failed with {type(error).__name__}: see `mem status`", file=sys.stderr)
        _note_fault(error)


def answer_to(host: Agent, fields: Fields, *, quiet: bool, exclude: tuple[str, ...]) -> Fields:
    """`host` is the agent whose settings hold the hook."""
    agent = next((guest for guest in map(agent_named, host.guests) if guest.has_sent(fields)), host)
    if not (event := agent.read(fields)):
        return {}
    follow_service(event.cwd)
    if _needs_nothing(event):
        return {}
    from hardwon.hooks.echoes import is_echo
    from hardwon.hooks.reacting import is_probe, react

    if not is_probe(event) and is_echo(event, route=f"{host.name} {sys.argv[0]}"):
        return {}
    return agent.write(fields, react(event, quiet=quiet, exclude=exclude))


def _needs_nothing(event: Event) -> bool:
    if event.moment == "before":
        return not may_concern("before", event.call, event.cwd)
    if not (step := event.step) or step.failed or not event.has_transcript:
        return False
    from hardwon.hooks.compactions import has_lost
    from hardwon.hooks.edits import has_edited
    from hardwon.hooks.hidden_failures import may_hide_failure

    return (
        all(has_edited(event.conversation, os.path.join(event.cwd, file)) for file in event.call.files)  # noqa: PTH118
        and not may_hide_failure(step.command, step.output, has_ended=step.has_ended)
        and not may_concern("after", event.call, event.cwd)
        and not has_lost(event.conversation)
    )


def _note_fault(error: Exception) -> None:
    try:
        from hardwon.hooks import outages

        outages.begin("asking", f"{type(error).__name__}: {error}")
    except Exception:
        pass
