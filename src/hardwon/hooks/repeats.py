"""Count how often a conversation has just been stopped for one thing, so that it is not stopped for ever."""

import json
import time
from contextlib import suppress
from pathlib import Path

from hardwon.advising.checksums import checksum
from hardwon.hooks.folder import hooks_folder, locked

_APART_SECONDS = 600
"""Stops that lie further apart are no loop."""


def count(conversation: str, *reason: str) -> int:
    """With this one."""
    with locked(file := _file(conversation)):
        counts = _read(file)
        times, last = counts.get(checksum(*reason), (0, 0))
        times = times + 1 if time.time() - last < _APART_SECONDS else 1
        file.write_text(json.dumps(counts | {checksum(*reason): (times, time.time())}), encoding="utf-8")
    return times


def reset(conversation: str) -> None:
    _file(conversation).unlink(missing_ok=True)


def _file(conversation: str) -> Path:
    return hooks_folder() / "stops" / checksum(conversation)


def _read(file: Path) -> dict[str, tuple[int, float]]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(file.read_bytes()))
    return {}
