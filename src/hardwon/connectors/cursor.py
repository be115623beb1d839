"""What earlier syncs have seen, so that the next one can tell what is new, edited or gone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import AwareDatetime, BaseModel

from hardwon.connectors.evidence import Evidence
from hardwon.learn.words import digest
from hardwon.model.erasures import is_large_share, too_much_gone
from hardwon.model.problems import InvalidInputError


class Seen(NamedTuple):
    fingerprint: str
    thread: str
    at: float


class Progress(BaseModel):
    """In one channel."""

    source: str = ""
    read_at: AwareDatetime | None = None
    mark: dict[str, Any] = {}
    """The connector's own note of where it is."""
    seen: dict[str, Seen] = {}


@dataclass(frozen=True)
class Reading:
    """What a connector found in one channel. It may repeat messages that have not changed."""

    source: str
    channel_id: str
    messages: list[Evidence]
    gone: Collection[str]
    mark: dict[str, Any]
    name: str = ""
    """The channel's, if its id is none."""


@dataclass(frozen=True)
class News:
    """Both are keyed by source and id."""

    changed: dict[tuple[str, str], Evidence]
    gone: set[tuple[str, str]]


class Cursor(BaseModel):
    project: str | None
    since: AwareDatetime
    channels: dict[str, Progress] = {}
    names: dict[str, str] = {}
    """Of users, by id. A name is kept, so that a new one does not read as an edit of every mention."""

    @classmethod
    def load(cls, file: Path, project: str | None, since: datetime) -> Self:
        """Another project starts afresh, and a longer history is read again from its start."""
        try:
            cursor = cls.model_validate_json(file.read_bytes())
        except FileNotFoundError:
            return cls(project=project, since=since)
        except ValueError:
            raise InvalidInputError(f"{file} is damaged: delete it, and the history is read again") from None
        if cursor.project != project:
            return cls(project=project, since=since)
        if since < cursor.since:
            cursor.since = since
            cursor.channels = {id: Progress(source=one.source, seen=one.seen) for id, one in cursor.channels.items()}
        return cursor

    def advance(self, readings: Sequence[Reading], now: datetime, *, allow_erasure: bool) -> News:
        news, held = News({}, set()), {id: set(one.seen) for id, one in self.channels.items()}
        for reading in readings:
            progress = self.channels.setdefault(reading.channel_id, Progress())
            progress.source, progress.read_at, progress.mark = reading.source, now, reading.mark
            for message in reading.messages:
                at = (message.timestamp or now).timestamp()
                seen = Seen(digest(message.line())[:12], message.thread_id or message.id, at)
                if progress.seen.get(message.id) != seen:
                    progress.seen[message.id], news.changed[message.source, message.id] = seen, message
            for id in reading.gone:
                progress.seen.pop(id, None)
                news.gone.add((reading.source, id))
        # A mail that went from one mailbox to another is not gone.
        gone = news.gone - {(one.source, id) for one in self.channels.values() for id in one.seen}
        if not allow_erasure:
            _refuse_large_loss(readings, held, gone)
        return News({key: message for key, message in news.changed.items() if key not in gone}, gone)


def _refuse_large_loss(readings: Sequence[Reading], held: dict[str, set[str]], gone: set[tuple[str, str]]) -> None:
    """Of one channel, or of all together: a few from each of many small ones may be most of the source."""
    parts = [
        (one.name or one.channel_id, {(one.source, id) for id in held.get(one.channel_id, ())}) for one in readings
    ]
    whole = {key for _, before in parts for key in before}
    for name, before in [*parts, ("the service", whole)]:
        if is_large_share(lost := len(before & gone), len(before)):
            raise too_much_gone(name, lost, len(before), "messages")
