"""Find the files that have changed since the last look."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from hardwon.formats.files import files_in
from hardwon.model.problems import InvalidInputError


class Watcher:
    """It only saves reading: what is new in a file is always asked of the store."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._seen: dict[Path, tuple[int, int]] = {}
        self._finished: set[Path] = set()

    def changed(self) -> list[Path]:
        before, self._seen = self._seen, {}
        for path in self._paths:
            with suppress(InvalidInputError):  # a folder that has no logs yet
                for file in files_in(path):
                    with suppress(OSError):  # deleted meanwhile
                        # SQLite writes to its journal first.
                        journal = file.with_name(f"{file.name}-wal")
                        written = [one.stat() for one in (file, journal) if one is file or one.exists()]
                        status = max(written, key=lambda one: one.st_mtime_ns)
                        self._seen[file] = status.st_size, status.st_mtime_ns
        return [file for file, state in self._seen.items() if state != before.get(file) and file not in self._finished]

    def look_again(self, files: Iterable[Path]) -> None:
        for file in files:
            self._seen.pop(file, None)

    def finish(self, files: Iterable[Path]) -> None:
        self._finished.update(files)
