"""Remember which files a conversation has edited. It holds checksums, and loads next to nothing."""

# ruff: noqa: PTH123 - pathlib loads slowly

import os

from hardwon.advising.checksums import checksum
from hardwon.marks import home_path


def has_edited(conversation: str, file: str) -> bool:
    try:
        with open(_list_of(conversation), encoding="ascii") as noted:
            return _mark(file) in noted.read().split()
    except (OSError, ValueError):
        return False


def note_edit(conversation: str, file: str) -> None:
    from pathlib import Path

    from hardwon.hooks.folder import locked

    with locked(noted := Path(_list_of(conversation))), noted.open("a", encoding="ascii") as opened:
        opened.write(f"{_mark(file)}\n")


def _list_of(conversation: str) -> str:
    return f"{home_path()}/hooks/shown/edits-{checksum(conversation)}"


def _mark(file: str) -> str:
    return checksum(os.path.realpath(file))
