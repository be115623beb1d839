"""Read a file of a framework's messages: one list, or objects that each hold one, as a graph's state does."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import object_at
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.runs import LoggedRun, Skipped, fingerprint
from hardwon.model.problems import InvalidInputError


@dataclass(frozen=True)
class MessageShape:
    name: str
    fits: Callable[[object], bool]
    add: Callable[[Conversation, Mapping[str, Any]], None]


def format_of(shape: MessageShape) -> LogFormat:
    def read(values: Iterable[tuple[str, Any]], _skipped: Skipped, _path: Path | None) -> Iterator[LoggedRun]:
        loose = []
        for place, value in values:
            if listed := _messages_in(value):
                yield _run(shape, [(f"{place}: messages[{index}]", one) for index, one in enumerate(listed)])
            else:
                loose.append((place, value))
        yield _run(shape, loose)

    return LogFormat(shape.name, lambda value: any(map(shape.fits, [value, *_messages_in(value)[:1]])), read)


def _messages_in(value: object) -> list[Any]:
    """LangGraph's server gives a thread's state under `values`."""
    listed = (object_at(value, "values") or object_at(value)).get("messages")
    return listed if isinstance(listed, list) else []


def _run(shape: MessageShape, messages: Iterable[tuple[str, Any]]) -> LoggedRun:
    conversation = Conversation()
    for place, message in messages:
        if not shape.fits(message):
            raise InvalidInputError(f"{place}: expected a {shape.name} message")
        shape.add(conversation, message)
    return LoggedRun(f"{shape.name}:{fingerprint(conversation.records)}", conversation.records)
