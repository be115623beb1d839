"""Put a question to the service, or without one to the process that keeps the store's code loaded.

Importing `http.client` would add half to the start-up, and httpx more, so one request is written by hand.
"""

import json
import os
import signal
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal
from urllib.parse import urlencode, urlsplit

from hardwon.hooks.folder import home, hooks_folder, made
from hardwon.hooks.outages import OutageError
from hardwon.hooks.sockets import exchange, reach

Question = Literal["context", "brief", "guards", "proposals", "companions"]
"""Each is a method of `Memory`, and a route."""

SOCKET = "answers.sock"
_TIMEOUT_SECONDS = 0.7
_UNCOUNTED = {"counted": False}
"""Not all of an answer is shown, so the hooks report what was."""
_START_SECONDS = 15
"""For loading the store's code on a busy machine."""


class Asker:
    """All its questions share one time limit."""

    def __init__(self) -> None:
        self._url = os.environ.get("MEMORY_SERVICE_URL", "").strip()
        self._deadline = time.monotonic() + _timeout()

    def ask(self, question: Question, **fields: object) -> Any:
        try:
            return self._of_service(question, fields) if self._url else self._of_store(question, fields)
        except (OSError, ValueError) as error:
            raise OutageError(f"no answer from {self._url or 'the store'}: {error}") from None

    def _of_service(self, question: Question, fields: dict[str, object]) -> Any:
        url, is_list = urlsplit(self._url), question in ("guards", "proposals", "companions")
        method, query, body = (
            ("GET", f"?{urlencode(fields)}", b"") if is_list else ("POST", "", json.dumps(fields | _UNCOUNTED).encode())
        )
        if url.scheme not in ("http", "https") or not url.hostname:
            raise ValueError("write a URL such as http://localhost:8080")
        headers = {
            "host": url.netloc.rpartition("@")[2],
            "connection": "close",
            "content-type": "application/json",
            "content-length": str(len(body)),
            "apikey": os.environ.get("MEMORY_API_KEY", "").strip(),
            "x-tenant-id": os.environ.get("MEM_TENANT", "").strip(),
        }
        if not all(value.isprintable() for value in headers.values()):
            raise ValueError("the key and the tenant must each be one line of printable characters")
        lines = [f"{method} {url.path.rstrip('/')}/memory/{question}{query} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items() if value]
        with self._in_time(), _connect(url.hostname, url.port, secure=url.scheme == "https") as connection:
            return _read_reply(exchange(connection, "\r\n".join([*lines, "", ""]).encode() + body))

    def _of_store(self, question: Question, fields: dict[str, object]) -> Any:
        settings = {name: value for name, value in os.environ.items() if name.startswith(("MEM_", "PG"))}
        sent = {"question": question, "fields": fields, "settings": {**settings, "MEM_HOME": str(home())}}
        with socket.socket(socket.AF_UNIX) as connection:
            was_running = reach(connection, made(hooks_folder()) / SOCKET, "hardwon.hooks.background.answering")
            if not (was_running and settings.get("MEM_DATABASE_URL")):  # only a database server can hang
                self._deadline = max(self._deadline, time.monotonic() + _START_SECONDS)
            with self._in_time():
                reply = json.loads(exchange(connection, json.dumps(sent).encode() + b"\n"))
        if "detail" in reply:
            raise ValueError(reply["detail"])
        return reply

    @contextmanager
    def _in_time(self) -> Iterator[None]:
        """A socket's own time-out starts again with each byte that arrives."""

        def give_up(*_: object) -> None:
            raise TimeoutError("it took too long")

        previous = signal.signal(signal.SIGALRM, give_up)
        signal.setitimer(signal.ITIMER_REAL, max(0.001, self._deadline - time.monotonic()), 0.05)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)


def dismiss_answerer() -> None:
    """It ends within a second. The next question starts another."""
    with suppress(OSError):
        (hooks_folder() / SOCKET).unlink()


def _timeout() -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(os.environ.get("MEM_HOOKS_TIMEOUT") or _TIMEOUT_SECONDS)) <= 60:
            return seconds
    raise OutageError("MEM_HOOKS_TIMEOUT: write a number of seconds, up to 60")


def _connect(host: str, port: int | None, *, secure: bool) -> socket.socket:
    connection = socket.create_connection((host, port or (443 if secure else 80)))
    if not secure:
        return connection
    import ssl

    return ssl.create_default_context().wrap_socket(connection, server_hostname=host)


def _read_reply(reply: bytes) -> Any:
    head, _, body = reply.partition(b"\r\n\r\n")
    if b"\r\ntransfer-encoding: chunked" in head.lower():
        # JSON as the service writes it has no line breaks, so every second line is a chunk.
        body = b"".join(body.split(b"\r\n")[1::2])
    status = head.partition(b"\r\n")[0].partition(b" ")[2].decode(errors="replace")
    try:
        fields = dict(json.loads(body))
    except (ValueError, TypeError):
        raise ValueError(f"its reply ({status or 'empty'}) is not Hardwon's") from None
    if not status.startswith("200"):
        raise ValueError(fields.get("detail") or status)
    return fields
