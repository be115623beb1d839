"""Read a file of messages: one list, or objects that each hold one, as request bodies do."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.messages import add_listed, is_message, text_of
from hardwon.formats.agents.runs import LoggedRun, Skipped, fingerprint

_LIST_KEYS = ("messages", "history", "input", "traj")


def holds_messages(value: Mapping[str, Any]) -> bool:
    return is_message(value) or _list_key(value) is not None


def read_message_file(values: Iterable[tuple[str, Any]], skipped: Skipped, _path: Path | None) -> Iterator[LoggedRun]:
    loose = Conversation()
    for place, value in values:
        if isinstance(value, dict) and (key := _list_key(value)):
            conversation = Conversation()
            conversation.say("system", text_of(value.get("system")))
            for index, message in enumerate(value[key]):
                add_listed(conversation, message, f"{place}: {key}[{index}]")
            yield _run(conversation)
        else:
            add_listed(loose, value, place)
    yield _run(loose)


def _list_key(value: Mapping[str, Any]) -> str | None:
    return next(
        (key for key in _LIST_KEYS if isinstance(value.get(key), list) and any(map(is_message, value[key]))), None
    )


def _run(conversation: Conversation) -> LoggedRun:
    """Two tries at one task open alike, so only the whole list tells them apart."""
    return LoggedRun(f"messages:{fingerprint(conversation.records)}", conversation.records)


# The two APIs' lists have one reader, so they need not be told apart.
OPENAI = LogFormat("openai", holds_messages, read_message_file)
ANTHROPIC = LogFormat("anthropic", holds_messages, read_message_file)
