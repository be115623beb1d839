"""The command that tells how the store and the hooks are doing."""

import os
from datetime import UTC, datetime
from typing import Literal

from hardwon.cli.intake_traces import span_advice
from hardwon.cli.options import AsJson
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.client import Memory
from hardwon.model.fields import Shape
from hardwon.model.problems import HardwonError

_NOUNS = {"agent_decision": "decision", "work": "earlier task"}


class _Outage(Shape):
    work: Literal["asking", "learning"]
    since: datetime
    detail: str


class _Hooks(Shape):
    waiting: int = 0
    """The conversations and shells with records in the spool."""
    outages: list[_Outage] = []


def status(as_json: AsJson = False) -> None:
    """Show what the store holds, and how the queue, the model and the hooks are doing."""
    from hardwon.importing.misreadings import misreadings

    hooks = _hooks()
    try:
        with Memory() as memory:
            found = memory.status()
    except HardwonError:
        for line in _hook_lines(hooks):
            complain(line)
        raise
    misread = misreadings()
    if as_json:
        say_json({**found.model_dump(mode="json"), "hooks": hooks, "misread_logs": misread})
        return
    model = found.model
    backlog = f"; {model.backlog:,} not yet searchable by meaning" if model.backlog and model.state != "off" else ""
    if backlog and model.state == "not_loaded":
        backlog += " (`mem reindex` embeds them, or says why it cannot)"
    say(f"Store     {memory.location} (hardwon {found.version})")
    say(f"Projects  {', '.join(found.projects) or 'none'}")
    say(f"Holds     {counted(found.runs, 'run')}, {counted(found.records, 'record')}, {counted(found.fixes, 'fix')}")
    if others := {kind: count for kind, count in found.items.items() if kind not in ("record", "fix")}:
        say(f"          {', '.join(counted(count, _NOUNS.get(kind, kind)) for kind, count in others.items())}")
    say(f"Jobs      {', '.join(f'{count:,} {state}' for state, count in found.jobs.items() if count) or 'none'}")
    if found.runs_to_relearn:
        say(f"Upgrade   {counted(found.runs_to_relearn, 'run')} left to learn again, which goes on in the background")
    if found.needs_redaction:
        say("Secrets   stored under older rules, which missed some: `mem redact` takes them out")
    for failed in found.failed_ingests:
        say(f"Failed    {failed}")
    say(f"Model     {model.name}: {model.detail or model.state.replace('_', ' ')}{backlog}")
    say(f"Keys      {'required' if found.keys_required else 'none, so the service is in local mode'}")
    for count in found.spans:
        read = f"{counted(count.read, 'span')} read, with {counted(count.tool_calls, 'tool call')}"
        say(f"Traces    {count.project}: {read}; {count.dropped:,} dropped")
        for line in span_advice(count):
            say(f"          {line}")
    for one in misread:
        share = f"{one.not_understood:,} of {counted(one.calls, 'call')}"
        say(f"Logs      {one.format}: {share} not understood in {one.file}")
        say(f"          ({one.reason}). Nothing is learned from them. Its format may have changed: upgrade hardwon.")
    for line in _hook_lines(hooks):
        say(line)


def _hooks() -> _Hooks:
    if os.name != "posix":
        return _Hooks()
    from hardwon.hooks import outages, spool

    return _Hooks.model_validate({"waiting": len(spool.due()), "outages": [one._asdict() for one in outages.current()]})


def _hook_lines(hooks: _Hooks) -> list[str]:
    lines = [
        f"Hooks     {one.work} has failed since {one.since.astimezone(UTC):%Y-%m-%d %H:%M} UTC: {one.detail}"
        for one in hooks.outages
    ]
    if hooks.waiting:
        lines.append(f"Spool     {counted(hooks.waiting, 'conversation')} to deliver: next turn, or `mem hooks flush`")
    return lines
