"""Read the events that GitHub Copilot CLI keeps under `~/.copilot/session-state`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import code_at, instant, object_at, text_at
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.outputs import Output
from hardwon.formats.agents.runs import LoggedRun, Skipped, Unread, fingerprint

_COMPANIONS = ("session-state/*/*.json", "session-state/*/*/*", "rewind-file-snapshots/*", ".copilot/*.json")
_FAMILIES = ("session.", "user.", "assistant.", "tool.")
_POLLS = ("read_bash", "write_bash", "read_powershell", "write_powershell")
_TOOLS = {"create": "create_file"}
_HOOK_CONTEXT = re.compile(r'\n\nTool "[^"\n]{1,200}" \w+\. Additional guidance from ')
_ENDED = re.compile(r"<(?:shellId: \S+ completed|exited) with exit code (-?\d{1,10})>")
_RUNS_ON = re.compile(r"<command (?:started in \w+ ?\w* with|with) (?:shellId|sessionId|id): ([^\s>]+).*>")


def is_copilot(row: Mapping[str, Any]) -> bool:
    return text_at(row, "type").startswith(_FAMILIES) and isinstance(row.get("data"), dict)


def read_copilot(rows: Iterable[tuple[str, Any]], skipped: Skipped, _path: Path | None) -> Iterator[LoggedRun]:
    """A subagent's events lie among its parent's."""
    session: Mapping[str, Any] = {}
    threads: dict[str, Conversation] = {}
    cwd = ""
    for _, row in rows:
        kind, data = text_at(row, "type"), object_at(row, "data")
        if kind.startswith("session."):
            session = session or (data if kind == "session.start" else {})
            cwd = text_at(data, "context", "cwd") or text_at(data, "cwd") or cwd
        agent = text_at(row, "agentId") or text_at(data, "parentToolCallId")
        conversation = threads.setdefault(agent, Conversation(skipped=skipped))
        conversation.timestamp, conversation.cwd = instant(object_at(row).get("timestamp")), cwd or None
        if not _add_event(conversation, kind, data, is_subagents=bool(agent)):
            skipped.row(kind)
    folder, remote = (text_at(session, "context", key) or None for key in ("cwd", "repository"))
    for agent, conversation in threads.items():
        name = text_at(session, "sessionId")[:100] or fingerprint(conversation.records[:1])
        run_id = f"copilot:{name}:{agent[:80]}".removesuffix(":")
        yield LoggedRun(run_id, conversation.records, folder, remote and f"https://github.com/{remote}", bool(agent))


def _add_event(conversation: Conversation, kind: str, data: Mapping[str, Any], *, is_subagents: bool) -> bool:
    # What a skill, a hook or another agent sends in the user's name has a `source`.
    is_typed = data.get("source") in (None, "user") and not text_at(data, "content").startswith("<system_")
    if kind == "user.message" and (is_subagents or is_typed):
        conversation.say("user", text_at(data, "content"))
    elif kind == "assistant.message":
        conversation.say("assistant", text_at(data, "content"))
    elif kind in ("tool.execution_start", "tool.user_requested"):
        tool, arguments = text_at(data, "toolName"), data.get("arguments")
        polled = text_at(arguments, "shellId") or text_at(arguments, "sessionId") if tool in _POLLS else None
        conversation.call(data.get("toolCallId"), _TOOLS.get(tool, tool), arguments, session=polled)
    elif kind == "tool.execution_complete":
        _add_result(conversation, data)
    else:
        return False
    return True


def _add_result(conversation: Conversation, data: Mapping[str, Any]) -> None:
    call_id, has_run = data.get("toolCallId"), data.get("success")
    text = text_at(data, "error", "message") or text_at(data, "result", "content")
    text = _HOOK_CONTEXT.split(text, maxsplit=1)[0]
    output = _shell_output(text, code_at(data, "shellExecution", "exitCode"))
    if not (call := conversation.open_call(call_id)):
        conversation.give_up(call_id, Unread.CALL)
    elif text_at(data, "error", "code") in ("denied", "rejected"):
        conversation.refuse(call_id, text)
    elif has_run is False:
        conversation.finish(
            call_id, Output.without_ending(text) if call.session else Output(text), is_error=not call.session
        )
    elif output and (call.is_shell or call.session):
        conversation.finish(call_id, output)
    elif output and output.exit_code is not None and '"command"' in call.command:
        conversation.give_up(call_id, Unread.TOOL)
    elif has_run and not call.is_shell:
        conversation.finish(call_id, Output.without_ending(text) if call.session else Output(text), is_error=False)
    else:
        conversation.give_up(call_id, Unread.ENDING)


def _shell_output(text: str, code: int | None) -> Output | None:
    printed, _, last = text.rstrip().rpartition("\n")
    if ended := _ENDED.fullmatch(last):
        return Output(printed, int(ended[1]))
    if running := _RUNS_ON.fullmatch(last[:1000]):
        return Output(printed, session=running[1])
    return None if code is None else Output(text, code)


FORMAT = LogFormat("copilot", is_copilot, read_copilot, grows=True, companions=_COMPANIONS)
