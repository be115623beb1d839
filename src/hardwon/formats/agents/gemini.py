"""Read the chats that Gemini CLI keeps under `~/.gemini/tmp`, as lines or as the one document of older versions."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import instant, object_at, text_at, without
from hardwon.formats.agents.folders import folder_among
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.messages import objects_in
from hardwon.formats.agents.outputs import Output
from hardwon.formats.agents.runs import LoggedRun, Skipped, Unread

_COMPANIONS = (".gemini/tmp/*/*.json", ".gemini/tmp/*/checkpoints/*", ".gemini/*.json")
_NOT_TYPED = (
    "<session_context>",
    "<state_snapshot>",
    "This is the Gemini CLI. We are setting up",
    "System: ",
    "Please continue.",
    "I ran the following shell command:",
    "Here is the user's editor context",
    "Here is a summary of changes in the user's editor context",
)
_UNDER_WAY = ("validating", "scheduled", "awaiting_approval", "executing")
_REFUSED = ("Tool execution blocked", "Tool execution denied", "Tool execution for", "[Operation Cancelled]")
_STOPPED = re.compile(r"Command (?:moved to background|is running in background|was (?:automatically )?cancelled)")
_WORKSPACE = re.compile(r"(?:\*\*Workspace Directories:\*\*\n +- |currently working in the directory: )(.+)")
_OUTPUT = re.compile(r"^(?:Output|Stdout): ", re.MULTILINE)
_ENDING = re.compile(
    r"(?:\nError: \(none\))?(?:\nExit Code: (?P<code>-?\d{1,10}|\(none\)))?(?:\nSignal: (?P<signal>\S+))?"
    r"(?:\nBackground PIDs: .*)?\nProcess Group PGID: \S+\Z"
)
_EDGE = 2000


def is_gemini(row: Mapping[str, Any]) -> bool:
    return "sessionId" in row and "projectHash" in row


def read_gemini(values: Iterable[tuple[str, Any]], skipped: Skipped, path: Path | None) -> Iterator[LoggedRun]:
    """A message is written again as it changes. Its words and each of its calls count once, when they are whole."""
    rows = _rows(values)
    session = next((row for row in objects_in(rows) if is_gemini(row)), {})
    conversation = Conversation(cwd=_folder(session, objects_in(rows), path), skipped=skipped)
    folder, seen = conversation.cwd, set[tuple[str, str]]()
    for row in rows:
        kind, name, before = text_at(row, "type"), text_at(row, "id"), len(conversation.records)
        conversation.timestamp = instant(text_at(row, "timestamp"))
        if kind in ("user", "gemini") and (name, "") not in seen and (words := _words(row)):
            seen.add((name or words, ""))
            conversation.say("user" if kind == "user" else "assistant", words)
        for index, call in enumerate(objects_in(object_at(row).get("toolCalls"))):
            key = name, text_at(call, "id") or str(index)
            if key not in seen and call.get("status") not in _UNDER_WAY:
                seen.add(key)
                _add_call(conversation, call)
        if len(conversation.records) == before:
            skipped.row(kind or ("session" if row is session else next(iter(object_at(row)), "")))
    run_id = f"gemini:{text_at(session, 'sessionId')[:100]}:{text_at(session, 'startTime')[:40]}"
    yield LoggedRun(run_id, conversation.records, folder, is_subagents=session.get("kind") == "subagent")


def _rows(values: Iterable[tuple[str, Any]]) -> list[Any]:
    """A `$set` of messages opens some chats. A later one only says again what they hold."""
    rows: list[Any] = []
    has_messages = False
    for _, row in values:
        listed = object_at(row).get("messages") or (None if has_messages else object_at(row, "$set").get("messages"))
        rows += [row, *objects_in(listed)]
        has_messages = has_messages or bool(listed or text_at(row, "type"))
    return rows


def _folder(session: Mapping[str, Any], rows: Sequence[Mapping[str, Any]], path: Path | None) -> str | None:
    for above in path.absolute().parents[1:3] if path else ():
        with suppress(OSError, ValueError):
            return (above / ".project_root").read_text(encoding="utf-8").strip()
    opening = next((_text(row.get("content")) for row in rows if row.get("type") == "user"), "")
    if opening.startswith(_NOT_TYPED) and (stated := _WORKSPACE.search(opening)):
        return stated[1].strip()
    return folder_among(
        (object_at(call, "args") for row in rows for call in objects_in(row.get("toolCalls"))),
        lambda folder: hashlib.sha256(folder.encode(errors="replace")).hexdigest() == session.get("projectHash"),
    )


def _text(content: object) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(text_at(part, "text") for part in objects_in(content) if not part.get("thought"))


def _words(message: Mapping[str, Any]) -> str:
    if message["type"] != "user":
        return _text(message.get("content")).strip()
    # `displayContent` is what was typed, before a command or an `@file` was expanded.
    typed = without("hook_context", _text(message.get("displayContent") or message.get("content")))
    typed = typed.partition("--- Content from referenced files ---")[0].strip()
    is_answer = any("functionResponse" in part for part in objects_in(message.get("content")))
    return "" if is_answer or typed.startswith(_NOT_TYPED) else typed


def _add_call(conversation: Conversation, call: Mapping[str, Any]) -> None:
    tool, arguments, status = text_at(call, "name"), object_at(call, "args"), call.get("status")
    response = next((object_at(part, "functionResponse", "response") for part in objects_in(call.get("result"))), {})
    text = without("hook_context", text_at(response, "error") or text_at(response, "output")).strip()
    is_shell = tool == "run_shell_command"
    if is_shell:
        arguments = {**arguments, "workdir": arguments.get("dir_path") or arguments.get("directory")}
    conversation.timestamp = instant(call.get("timestamp")) or conversation.timestamp
    conversation.call(None, tool, arguments)
    if status == "cancelled" or (status == "error" and text.startswith(_REFUSED)):
        conversation.refuse(None, text)
    elif is_shell and (output := _shell_output(text)):
        conversation.finish(None, output)
    elif "command" in arguments and _shell_output(text):
        conversation.give_up(None, Unread.TOOL)
    elif status == "error":
        conversation.finish(None, Output(text or text_at(call, "resultDisplay")), is_error=True)
    elif status != "success" or is_shell:
        conversation.give_up(None, Unread.ENDING)
    else:
        conversation.finish(None, Output(text.partition(" Here is the updated code:\n")[0]), is_error=False)


def _shell_output(text: str) -> Output | None:
    """Newer versions state the exit code only when it is not 0."""
    text = text.removesuffix("</untrusted_context>").rstrip()
    if _STOPPED.match(text.removeprefix("<untrusted_context>\n")):
        return Output.without_ending(text.removeprefix("<untrusted_context>\n"))
    ending = _ENDING.search(text, max(0, len(text) - _EDGE))
    if not ending or not (opening := _OUTPUT.search(text, 0, ending.start() + 1)):
        return None
    printed = text[opening.end() : ending.start()]
    printed = "" if printed == "(empty)" else printed
    if ending["code"] == "(none)" or ending["signal"] not in (None, "0", "(none)"):
        return Output.without_ending(printed)
    return Output(printed, int(ending["code"] or 0))


FORMAT = LogFormat("gemini", is_gemini, read_gemini, grows=True, companions=_COMPANIONS)
