"""Remember which required commands have passed since the last edit. It holds digests and times, and no text."""

import json
import subprocess
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from hardwon.advising.checksums import checksum
from hardwon.checkouts.folders import root_of
from hardwon.guards.patterns import read_pattern
from hardwon.hooks.folder import hooks_folder, locked
from hardwon.hooks.workplace import Place

_LISTING = ("git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
_LISTING_SECONDS = 5


class Passes:
    """They belong to a checkout, whoever works in it. Outside one, they belong to a conversation."""

    def __init__(self, place: Place) -> None:
        self._root = root_of(place.cwd)
        self._file = hooks_folder() / "passes" / checksum(str(self._root or place.conversation))

    def of(self, require: str) -> list[int]:
        """The positions of its commands that have passed."""
        times = self._read()
        passed = {at: times.get(checksum(require, str(at))) for at in range(len(read_pattern(require)))}
        return [at for at, moment in passed.items() if moment and moment >= self._last_change]

    def note(self, require: str, positions: Iterable[int], *, passed: bool) -> None:
        with locked(self._file):
            noted = {checksum(require, str(at)): time.time() if passed else 0 for at in positions}
            self._file.write_text(json.dumps(self._read() | noted), encoding="utf-8")

    def note_edit(self, file: Path) -> None:
        """A plan or a scratch file outside the checkout undoes nothing."""
        if self._root is None or file.resolve().is_relative_to(self._root):
            self._file.unlink(missing_ok=True)

    def _read(self) -> dict[str, float]:
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads(self._file.read_bytes()))
        return {}

    @cached_property
    def _last_change(self) -> float:
        """Of the files that git does not ignore, so that an edit by `sed` or in an editor counts too."""
        if self._root is None:
            return 0
        now, last = time.time(), 0.0
        with suppress(OSError, subprocess.TimeoutExpired):
            listed = subprocess.run(_LISTING, cwd=self._root, capture_output=True, timeout=_LISTING_SECONDS).stdout
            for name in listed.decode(errors="surrogateescape").split("\0"):
                with suppress(OSError):
                    # A file from the future would stop the command for ever.
                    if name and name[-1] != "/" and last < (changed := (self._root / name).lstat().st_mtime) <= now:
                        last = changed
        return last
