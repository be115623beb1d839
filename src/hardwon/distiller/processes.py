"""Run a program within limits of time and output, so that nothing that it started outlives the call."""

import os
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from hardwon.distiller.problems import MOST_ANSWER_BYTES, CallFailedError, OutOfReachError, quoted, too_long, too_slow

_MOST_REMARK_BYTES = 64 * 1024 * 1024
_REMARK_END_BYTES = 20_000


@dataclass(frozen=True)
class Runner:
    timeout: float
    folder: Path | None = None
    environment: Mapping[str, str] = field(default_factory=dict)

    def run(self, words: Sequence[str], prompt: str = "", most_bytes: int = MOST_ANSWER_BYTES) -> str:
        """What it printed."""
        who = quoted(words[0])
        with TemporaryFile() as sent, TemporaryFile() as output, TemporaryFile() as remarks:
            sent.write(prompt.encode())
            sent.seek(0)
            with self._started(words, sent, output, remarks) as process:
                deadline = time.monotonic() + self.timeout
                while process.returncode is None:
                    if time.monotonic() > deadline:
                        raise too_slow(who, self.timeout)
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(0.1)
                    if _size(output) > most_bytes or _size(remarks) > _MOST_REMARK_BYTES:
                        raise too_long(who)
            if process.returncode:
                said = quoted(f"{_end(remarks, _REMARK_END_BYTES)}\n{_end(output, _REMARK_END_BYTES)}")
                raise CallFailedError(f"{who} exited with {process.returncode}" + (said and f": {said}"))
            return _end(output, most_bytes)

    @contextmanager
    def _started(
        self, words: Sequence[str], sent: IO[bytes], output: IO[bytes], remarks: IO[bytes]
    ) -> Iterator[subprocess.Popen[bytes]]:
        if os.name != "posix":
            raise OutOfReachError("a command needs Linux or macOS: name an endpoint with MEM_DISTILL_URL")
        # The keeper ends its whole group when its input closes, which happens even if this process is killed.
        with subprocess.Popen(["/bin/sh", "-c", "read _; kill -9 0"], stdin=subprocess.PIPE, process_group=0) as keeper:
            try:
                process = subprocess.Popen(
                    words,
                    stdin=sent,
                    stdout=output,
                    stderr=remarks,
                    cwd=self.folder,
                    env={**os.environ, **self.environment, "MEM_DISTILLING": "1"},
                    process_group=keeper.pid,
                )
            except OSError as error:
                raise OutOfReachError(f"cannot run {quoted(words[0])}: {error.strerror}") from None
            try:
                yield process
            finally:
                process.kill()
                process.wait()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _end(file: IO[bytes], most_bytes: int) -> str:
    file.seek(max(0, _size(file) - most_bytes))
    return file.read(most_bytes).decode("utf-8-sig", errors="replace")
