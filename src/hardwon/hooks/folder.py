"""The hooks' own folder, which only its owner can read."""

import fcntl
import json
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_DESTINATION = ("MEMORY_SERVICE_URL", "MEM_DATABASE_URL", "MEM_TENANT")


def home() -> Path:
    """As in `Settings`, which is too slow to load."""
    if given := os.environ.get("MEM_HOME"):
        return Path(given).expanduser().absolute()
    usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
    return Path(os.environ.get("XDG_DATA_HOME", "").strip() or usual).expanduser() / "hardwon"


def hooks_folder() -> Path:
    return home() / "hooks"


def destination_folder() -> Path:
    """Each service, database and tenant has its own, so that nothing is delivered to another."""
    return hooks_folder() / f"to-{checksum(*(os.environ.get(name, '') for name in _DESTINATION))}"


def checksum(*parts: str) -> str:
    data = "\0".join(parts).encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"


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
