"""The distiller's own folder, in the user's home for Hardwon. Only its owner can read it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

from hardwon.model.problems import UnavailableError
from hardwon.settings import Settings


def folder() -> Path:
    return Settings.read().home / "distiller"


@contextmanager
def writing() -> Iterator[Path]:
    own = folder()
    try:
        own.parent.mkdir(0o700, parents=True, exist_ok=True)
        own.mkdir(0o700, exist_ok=True)
        yield own
    except OSError as error:
        raise UnavailableError(f"cannot write in {own}: {error.strerror}. Set MEM_HOME to a folder of yours") from None


def write_whole(file: Path, text: str) -> None:
    """A reader sees all of it or none, even after a kill."""
    with writing() as own:
        with NamedTemporaryFile("w", encoding="utf-8", dir=own, delete=False) as draft:
            draft.write(text)
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(file)
