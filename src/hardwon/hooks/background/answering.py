"""Answer hooks from the store when there is no service. Its standard input is the socket that they call.

Loading the code takes most of a second, so the process stays until it has been idle for a while. It keeps no data,
and opens the store for each question: an answer is never stale.
"""

import gc
import json
import os
import signal
import socket
from contextlib import suppress
from pathlib import Path
from typing import get_args

from hardwon.hooks.asking import SOCKET, Question
from hardwon.hooks.folder import hooks_folder

_IDLE_SECONDS = 900
_STUCK_SECONDS = 30


def serve(listener: socket.socket) -> None:
    """It also ends when its socket is deleted, or Hardwon is upgraded."""
    files = (hooks_folder() / SOCKET, Path(__file__))
    first, idle = _identities(files), 0
    listener.settimeout(1)
    while idle < _IDLE_SECONDS and first and _identities(files) == first:
        try:
            connection, _ = listener.accept()
        except TimeoutError:
            idle += 1
            continue
        idle = 0
        signal.alarm(_STUCK_SECONDS)  # it ends the process, and the next hook starts another
        with suppress(OSError), connection, connection.makefile("rb") as sent:
            connection.sendall(_answer(sent.readline()).encode())
        signal.alarm(0)
        gc.enable()


def _answer(line: bytes) -> str:
    from hardwon.client import Memory

    try:
        sent = json.loads(line)
        for name in [name for name in os.environ if name.startswith(("MEM_", "PG"))]:
            del os.environ[name]
        os.environ.update(sent["settings"], MEM_EMBEDDING_MODEL="none")
        with Memory() as memory:
            ask = {name: getattr(memory, name) for name in get_args(Question)}[sent["question"]]
            return str(ask(**sent["fields"]).model_dump_json())
    except Exception as error:
        return json.dumps({"detail": str(error) or type(error).__name__})


def _identities(files: tuple[Path, ...]) -> list[int]:
    try:
        return [file.stat().st_mtime_ns for file in files]
    except OSError:
        return []


if __name__ == "__main__":
    # A hook waits for the first answer. Until then nothing is collected.
    gc.disable()
    serve(socket.socket(fileno=0))
