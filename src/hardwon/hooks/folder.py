"""The hooks' own folder, which only its owner can read."""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hardwon.hooks.places import destination_path
from hardwon.marks import home_path


def home() -> Path:
    return Path(home_path())


def hooks_folder() -> Path:
    return home() / "hooks"


def destination_folder() -> Path:
    return Path(destination_path())


def made(folder: Path) -> Path:
    home().mkdir(0o700, parents=True, exist_ok=True)
    hooks_folder().mkdir(0o700, exist_ok=True)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_whole(file: Path, value: object) -> None:
    """A reader sees all of it or none."""
    draft = made(file.parent) / f"{os.getpid()}.draft"
    with draft.open("w", encoding="utf-8") as opened:
        opened.write(json.dumps(value))
        opened.flush()
        os.fsync(opened.fileno())
    draft.replace(file)


@contextmanager
def locked(file: Path, *, wait: bool = True) -> Iterator[None]:
    """Without `wait`, a lock that is held raises `BlockingIOError`."""
    made(file.parent)
    with file.open("a") as held:
        fcntl.flock(held, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
