"""Read OpenCode's sessions, in the shape that `opencode export` prints and `opencode_database.py` gives."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import code_at, instant, object_at, text_at, within, without
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.messages import objects_in
from hardwon.formats.agents.outputs import Output
from hardwon.formats.agents.runs import LoggedRun, Skipped, Unread

_COMPANIONS = ("opencode/*auth.json", "opencode/storage/*/*", "opencode/storage/*/*/*")
_TOOLS = {"patch": "apply_patch", "list": "ls"}
_ARGUMENTS = {"filePath": "file_path", "oldString": "old_string", "newString": "new_string"}
_REFUSED = ("The user rejected permission", "The user has specified a rule", "Tool execution aborted")
_ADVICE = "[hardwon]"
"""A plugin adds it to a prompt or an output, or throws it to stop a call."""


def is_opencode(value: Mapping[str, Any]) -> bool:
    return text_at(value, "info", "id").startswith("ses") and isinstance(value.get("messages"), list)


def read_opencode(sessions: Iterable[tuple[str, Any]], skipped: Skipped, _path: Path | None) -> Iterator[LoggedRun]:
    for _, session in sessions:
        info = object_at(session, "info")
        folder, began = text_at(info, "directory") or None, instant(object_at(info, "time").get("created"))
        conversation = Conversation(cwd=folder, skipped=skipped)
        messages = objects_in(object_at(session).get("messages"))
        settled = _count_settled(messages)
        for _message in messages[settled:]:
            skipped.row("still being written")
        for message in messages[:settled]:
            about = object_at(message, "info")
            conversation.cwd = text_at(about, "path", "cwd") or conversation.cwd
            conversation.timestamp = written = instant(object_at(about, "time").get("created"))
            if began and written and written < began:
                skipped.row("copied from the parent")
            elif about.get("summary") is True:
                skipped.row("summary")
            else:
                for part in objects_in(message.get("parts")):
                    if not _add_part(conversation, text_at(about, "role"), part):
                        skipped.row(text_at(part, "type"))
        name = text_at(info, "id")[:100]
        yield LoggedRun(f"opencode:{name}", conversation.records, folder, is_subagents=bool(info.get("parentID")))


def _count_settled(messages: Sequence[Mapping[str, Any]]) -> int:
    """A reply's rows change until it is complete, so it waits for the next import."""
    for index in reversed(range(len(messages))):
        about = object_at(messages[index], "info")
        if about.get("role") == "assistant":
            return len(messages) if object_at(about, "time").get("completed") or about.get("error") else index
    return len(messages)


def _add_part(conversation: Conversation, role: str, part: Mapping[str, Any]) -> bool:
    is_said = part.get("type") == "text" and not (part.get("synthetic") or part.get("ignored"))
    if is_said and role in ("user", "assistant"):
        conversation.say(role, _unquoted(_without_advice(without("system-reminder", text_at(part, "text")))))
    elif part.get("type") == "tool":
        _add_call(conversation, text_at(part, "tool"), object_at(part, "state"))
    else:
        return False
    return True


def _without_advice(text: str) -> str:
    return "" if text.startswith(_ADVICE) else text.partition(f"\n{_ADVICE}")[0]


def _unquoted(text: str) -> str:
    """`opencode run` puts a prompt that has spaces in quotes."""
    inside = text.strip()[1:-1]
    is_quoted = text.strip() == f'"{inside}"' and '"' not in inside.replace('\\"', "")
    return inside.replace('\\"', '"') if is_quoted else text


def _add_call(conversation: Conversation, tool: str, state: Mapping[str, Any]) -> None:
    arguments = {_ARGUMENTS.get(name, name): value for name, value in object_at(state, "input").items()}
    status, error, text = state.get("status"), text_at(state, "error"), _without_advice(text_at(state, "output"))
    conversation.timestamp = instant(object_at(state, "time").get("end")) or conversation.timestamp
    conversation.call(None, _TOOLS.get(tool, tool), text_at(arguments, "patchText") or arguments)
    # A command that ran is `completed`, whatever its exit code.
    if status == "error" and (tool == "bash" or error.removeprefix("Error: ").startswith(_REFUSED) or _ADVICE in error):
        conversation.refuse(None, error)
    elif status == "error":
        conversation.finish(None, Output(error), is_error=True)
    elif status in ("pending", "running"):
        conversation.finish(None, Output.without_ending(""))
    elif status != "completed":
        conversation.give_up(None, Unread.ENDING)
    elif tool != "bash" and "exit" in object_at(state, "metadata"):
        conversation.give_up(None, Unread.TOOL)
    elif tool != "bash":
        conversation.finish(None, Output(text), is_error=False)
    elif (code := code_at(state, "metadata", "exit")) is not None:
        conversation.finish(None, Output("" if text.strip() == "(no output)" else text, code))
    elif "exit" in object_at(state, "metadata") or set(object_at(state, "metadata")) == {"output", "description"}:
        # It timed out, or the person ran it after `!`.
        conversation.finish(
            None, Output.without_ending(without("shell_metadata", text) + within("shell_metadata", text))
        )
    else:
        conversation.give_up(None, Unread.ENDING)


FORMAT = LogFormat("opencode", is_opencode, read_opencode, grows=True, is_written_whole=True, companions=_COMPANIONS)
