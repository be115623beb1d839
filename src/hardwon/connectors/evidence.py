"""The standard evidence shape, and the way into the store."""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

from hardwon.learn.words import digest
from hardwon.model import limits
from hardwon.model.chat import Message
from hardwon.model.fields import Changes, storable
from hardwon.redaction import REDACTED, redact

if TYPE_CHECKING:
    from hardwon.client import Memory

_MAX_MESSAGE_LENGTH = 100_000
_BATCH_LENGTH = limits.MAX_REQUEST_BYTES // 8
"""In characters. JSON can take six bytes for one."""


class Evidence(Message):
    metadata: dict[str, Any] = {}

    @classmethod
    def clean(cls, fields: dict[str, Any], credential: str = "", where: str = "") -> Self:
        """Redacted, and cut to what the store takes, so that no one message can stop every sync."""
        ids = {name: safe_id(str(fields[name])) for name in ("id", "thread_id") if fields.get(name)}
        clean = {name: _redacted(value, credential) for name, value in fields.items()} | ids
        for name, most in ("message", _MAX_MESSAGE_LENGTH), ("username", 200), ("channel", 200):
            if isinstance(text := clean.get(name), str) and len(text) > most:
                clean[name] = f"{text[: most // 2]} … {text[-most // 2 :]}"
        return cls.parse(clean, where)

    def line(self) -> str:
        return self.model_dump_json(exclude={"deleted"}) + "\n"


def safe_id(id: str) -> str:
    """The store refuses an id that looks like a secret, as a random Message-ID can."""
    return id if len(id) <= limits.MAX_NAME_LENGTH and id.isprintable() and redact(id) == id else digest(id)


def store(memory: "Memory", messages: Iterable[Message], project: str | None) -> Changes:
    done = [memory.put_messages(batch, project=project) for batch in _batches(messages)]
    return Changes(**{name: sum(getattr(one, name) for one in done) for name in Changes.model_fields})


def _batches(messages: Iterable[Message]) -> Iterator[list[dict[str, Any]]]:
    """As few as can be: each is all or nothing, and each one with a deletion rewrites the word index."""
    batch: list[dict[str, Any]] = []
    length = 0
    for message in messages:
        batch.append(message.model_dump(exclude={"metadata"}))
        length += len(message.message) + 500
        if len(batch) == limits.MAX_ITEMS_PER_PUT or length > _BATCH_LENGTH:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def without_secrets(text: str, credential: str) -> str:
    """A credential too short to be told from a word is left to the rules."""
    return redact(text.replace(credential, REDACTED) if len(credential) >= 8 else text)


def _redacted(value: Any, credential: str) -> Any:
    if isinstance(value, str):
        return without_secrets(storable(value), credential)
    if isinstance(value, list):
        return [_redacted(part, credential) for part in value]
    if isinstance(value, dict):
        return {_redacted(name, credential): _redacted_under(name, part, credential) for name, part in value.items()}
    return value


def _redacted_under(name: str, value: Any, credential: str) -> Any:
    """A value's name may be all that shows it to be a secret."""
    clean = _redacted(value, credential)
    if isinstance(value, str) and clean == value and redact(pair := json.dumps({name: value})) != pair:
        return REDACTED
    return clean
