"""Run a command with its output passed through, and keep both ends of that output."""

import os
import select
import signal
import subprocess
import termios
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

_KEPT_BYTES = 100_000
"""Of each end."""
_PAUSE_SECONDS = 0.05
_READS_AFTER_EXIT = 64


class _Ends:
    def __init__(self) -> None:
        self._head = self._tail = b""
        self._is_cut = False

    def add(self, chunk: bytes) -> None:
        room = _KEPT_BYTES - len(self._head)
        self._head, self._tail = self._head + chunk[:room], self._tail + chunk[room:]
        self._is_cut |= len(self._tail) > _KEPT_BYTES
        self._tail = self._tail[-_KEPT_BYTES:]

    def __str__(self) -> str:
        """A cut falls between lines, since redaction might not know half a secret."""
        parts = [self._head, self._tail]
        if self._is_cut:
            parts = [self._head.rpartition(b"\n")[0], b"\n...\n", self._tail.partition(b"\n")[2]]
        return b"".join(parts).decode(errors="replace")


def pass_through(command: Sequence[str]) -> tuple[int, str]:
    """The exit code as a shell gives it, and the output."""
    # One channel keeps the order of the two streams where they go to one file.
    is_joined = not os.isatty(1) and os.path.sameopenfile(1, 2)
    channels = {1: _terminal() if os.isatty(1) else os.pipe()} | ({} if is_joined else {2: os.pipe()})
    targets = {reading: target for target, (reading, _) in channels.items()}
    try:
        try:
            # Open files stay open, as for `<(…)` and make's job server.
            child = subprocess.Popen(command, stdout=channels[1][1], stderr=channels[max(channels)][1], close_fds=False)
        except OSError as error:
            is_missing = isinstance(error, FileNotFoundError)
            message = (
                f"{command[0]}: {'command not found' if is_missing and '/' not in command[0] else error.strerror}\n"
            )
            os.write(2, os.fsencode(message))
            return 127 if is_missing else 126, message
        finally:
            for _, writing in channels.values():
                os.close(writing)
        with _signals_passed_to(child):
            output = _copy(child, targets)
            code = child.wait()
    finally:
        for reading in targets:
            os.close(reading)
    return 128 - code if code < 0 else code, output


def _terminal() -> tuple[int, int]:
    """So that the command keeps its colours. The real terminal translates the line ends."""
    reading, writing = os.openpty()
    modes = termios.tcgetattr(writing)
    modes[1] &= ~termios.OPOST
    termios.tcsetattr(writing, termios.TCSANOW, modes)
    termios.tcsetwinsize(writing, termios.tcgetwinsize(1))
    return reading, writing


def _copy(child: "subprocess.Popen[bytes]", targets: dict[int, int]) -> str:
    """It ends with the command, even if that leaves a daemon holding its output open."""
    kept, reads_left = _Ends(), _READS_AFTER_EXIT
    while targets and reads_left:
        has_ended = child.poll() is not None
        ready = select.select(list(targets), [], [], 0 if has_ended else _PAUSE_SECONDS)[0]
        reads_left = (reads_left - 1 if ready else 0) if has_ended else reads_left
        for reading in ready:
            with suppress(OSError):  # a terminal that was closed, or a reader that has gone
                if chunk := os.read(reading, 65536):
                    kept.add(chunk)
                    _write(targets[reading], chunk)
                    continue
            del targets[reading]
            os.close(reading)
    return str(kept)


def _write(target: int, chunk: bytes) -> None:
    while chunk:
        select.select([], [target], [])
        with suppress(BlockingIOError):
            chunk = chunk[os.write(target, chunk) :]


@contextmanager
def _signals_passed_to(child: "subprocess.Popen[bytes]") -> Iterator[None]:
    def pass_on(number: int, _: object) -> None:
        came_from_the_keyboard = number in (signal.SIGINT, signal.SIGQUIT) and any(map(os.isatty, (0, 1, 2)))
        if not came_from_the_keyboard:  # or the command has it already
            child.send_signal(number)

    numbers = (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP)
    previous = {number: signal.signal(number, pass_on) for number in numbers}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
