"""Write a file so that a reader sees the old one or the new one, and never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO


@contextmanager
def replacing(path: Path, *, staged_in: Path | None = None) -> Iterator[IO[str]]:
    """What is written takes the file's place when the block ends without an error. Only its owner can read it."""
    folder = staged_in or path.parent
    folder.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile("w", encoding="utf-8", newline="\n", dir=folder, suffix=".tmp", delete=False) as staged:
        try:
            yield staged
            staged.flush()
            os.fsync(staged.fileno())
            staged.close()
            path.parent.mkdir(parents=True, exist_ok=True)
            Path(staged.name).replace(path)
        finally:
            Path(staged.name).unlink(missing_ok=True)
