"""Remember that a conversation was compacted, until an event comes that can tell the agent what it has lost."""

import os

from hardwon.advising.checksums import checksum
from hardwon.marks import home_path


def has_lost(conversation: str) -> bool:
    return os.path.exists(_mark_of(conversation))  # noqa: PTH110 - pathlib loads slowly


def note(conversation: str, *, has_lost: bool) -> None:
    from pathlib import Path

    from hardwon.hooks.folder import write_whole

    if has_lost:
        write_whole(Path(_mark_of(conversation)), True)
    else:
        Path(_mark_of(conversation)).unlink(missing_ok=True)


def _mark_of(conversation: str) -> str:
    return f"{home_path()}/hooks/shown/lost-{checksum(conversation)}"
