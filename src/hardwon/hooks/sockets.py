"""Reach a process that stays loaded, and start it if need be."""

import fcntl
import socket
from contextlib import chdir
from pathlib import Path


def reach(connection: socket.socket, path: Path, module: str) -> bool:
    """Says whether it was running. A socket's whole path could be too long."""
    with path.with_suffix(".lock").open("a") as lock, socket.socket(socket.AF_UNIX) as listener:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with chdir(path.parent):
            if connection.connect_ex(path.name) == 0:
                return True
            path.unlink(missing_ok=True)
            listener.bind(path.name)
            listener.listen()
            connection.connect(path.name)
        from hardwon.hooks.launching import launch

        launch(module, str(path), stdin=listener.fileno())
    return False


def exchange(connection: socket.socket, request: bytes) -> bytes:
    connection.sendall(request)
    return b"".join(iter(lambda: connection.recv(65536), b""))
