"""What was shown, and what came of it. It holds ids and no text, so an erasure leaves nothing here."""

import json
from contextlib import suppress
from typing import Literal, NamedTuple

from hardwon.hooks.folder import hooks_folder, made

Followed = Literal["pending", "no", "tried", "worked", "failed"]

_FILE_BYTES = 2 * 2**20


class Entry(NamedTuple):
    id: str
    at: float
    conversation: str
    project: str
    kind: str
    """`fix`, `advice`, `docs`, `unsolved`, `brief`, `work`, `files`, `command`, `note` for an edit, or a `stop`."""
    memory_id: str | None
    characters: int
    quiet: bool
    followed: Followed | None
    """None when there was no command to follow."""


def add(entry: Entry) -> None:
    _append(entry._asdict())


def mark(id: str, followed: Followed) -> None:
    _append({"id": id, "followed": followed})


def read() -> list[Entry]:
    """The newest first."""
    entries: dict[str, Entry] = {}
    for file in (hooks_folder() / "log.old", hooks_folder() / "log.jsonl"):
        for line in file.read_bytes().splitlines() if file.exists() else ():
            with suppress(ValueError, TypeError, KeyError):  # half a line, or a mark whose entry has aged out
                fields = json.loads(line)
                earlier = entries.get(fields["id"])
                entries[fields["id"]] = earlier._replace(**fields) if earlier else Entry(**fields)
    return list(reversed(entries.values()))


def _append(fields: dict[str, object]) -> None:
    file = made(hooks_folder()) / "log.jsonl"
    with file.open("a", encoding="utf-8") as opened:
        opened.write(json.dumps(fields) + "\n")
        is_full = opened.tell() > _FILE_BYTES
    if is_full:
        file.replace(file.with_suffix(".old"))
