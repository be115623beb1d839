"""Answer on the socket that is standard input, one line a caller, until nobody has called for a while."""

import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_IDLE_SECONDS = 900
_STUCK_SECONDS = 30


def stay(answer: Callable[[bytes], str]) -> None:
    """It also ends when its socket, which its argument names, is deleted, or when Hardwon is upgraded."""
    gc.disable()  # somebody waits for the first answer
    listener, files = socket.socket(fileno=0), (Path(sys.argv[1]), Path(__file__))
    first, idle = _identities(files), 0
    listener.settimeout(1)
    while idle < _IDLE_SECONDS and first and _identities(files) == first:
        try:
            connection, _ = listener.accept()
        except TimeoutError:
            idle += 1
            continue
        idle = 0
        signal.alarm(_STUCK_SECONDS)  # it ends the process, and the next caller starts another
        with suppress(OSError), connection, connection.makefile("rb") as sent:
            connection.sendall(answer(sent.readline()).encode())
        signal.alarm(0)
        if not gc.isenabled():
            gc.freeze()
            gc.enable()


def _identities(files: tuple[Path, ...]) -> list[int]:
    try:
        return [file.stat().st_mtime_ns for file in files]
    except OSError:
        return []
