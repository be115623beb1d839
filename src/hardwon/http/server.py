"""Run the API and the worker in one process."""

import socket
import sys
import threading
from collections.abc import Callable

import uvicorn

from hardwon.http.app import create_app
from hardwon.model.hosts import is_loopback
from hardwon.model.problems import InvalidInputError, UnavailableError
from hardwon.service import Service

_MAX_HEADER_BYTES = 1024 * 1024
"""A question asked with GET has its error in the URL."""
_GRACE_SECONDS = 5
_SWITCH_SECONDS = 0.001
"""After each of its statements, a question waits this long for the worker to give up the interpreter."""


def serve(service: Service, host: str, port: int, *, behind_gateway: bool, on_listening: Callable[[str], None]) -> None:
    if not (is_loopback(host) or behind_gateway or service.keys.are_required()):
        raise InvalidInputError(
            f"--host {host} would let other machines in without a key: make one with `mem keys create NAME`, "
            "or pass --no-auth if a gateway guards this service"
        )
    config = uvicorn.Config(
        create_app(service, behind_gateway=behind_gateway),
        access_log=False,
        log_config=None,
        h11_max_incomplete_event_size=_MAX_HEADER_BYTES,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    with _listen(host, port) as listener:
        on_listening(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        threading.Thread(target=service.embedder.warm, name="hardwon-warm", daemon=True).start()
        sys.setswitchinterval(_SWITCH_SECONDS)
        service.worker.start()
        service.answer_counter.is_on = True
        uvicorn.Server(config).run(sockets=[listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UnavailableError(
            f"cannot listen on {host}:{port}: {error.strerror}. Try another --host or --port"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
