"""Run the API and the worker, in one process or in several."""

import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

import uvicorn

from hardwon.http.app import create_app
from hardwon.http.replicas import replicas
from hardwon.logs import run_as_daemon
from hardwon.model.hosts import is_loopback
from hardwon.model.problems import InvalidInputError, UnavailableError
from hardwon.service import Service
from hardwon.settings import Settings

_MAX_HEADER_BYTES = 1024 * 1024
"""A question asked with GET has its error in the URL."""
_GRACE_SECONDS = 5
_SWITCH_SECONDS = 0.001
"""After each of its statements, a question waits this long for the worker to give up the interpreter."""


def serve(
    service: Service,
    host: str,
    port: int,
    *,
    behind_gateway: bool,
    on_listening: Callable[[str], None],
    workers: int = 1,
) -> None:
    if not (is_loopback(host) or behind_gateway or service.keys.are_required()):
        raise InvalidInputError(
            f"--host {host} would let other machines in without a key: make one with `mem keys create NAME`, "
            "or pass --no-auth if a gateway guards this service"
        )
    server = _server(service, behind_gateway)
    with _listening(host, port, workers) as (own, *others), replicas(partial(_serve_too, behind_gateway), others):
        on_listening(f"http://{f'[{host}]' if ':' in host else host}:{own.getsockname()[1]}")
        _run(service, server, own)


def _serve_too(behind_gateway: bool, listener: socket.socket) -> None:
    run_as_daemon()
    with closing(Service(Settings.read())) as service, suppress(KeyboardInterrupt):
        _run(service, _server(service, behind_gateway), listener)


def _server(service: Service, behind_gateway: bool) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(service, behind_gateway=behind_gateway),
        access_log=False,
        log_config=None,
        h11_max_incomplete_event_size=_MAX_HEADER_BYTES,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    return uvicorn.Server(config)


def _run(service: Service, server: uvicorn.Server, listener: socket.socket) -> None:
    (warming := threading.Thread(target=service.embedder.warm, name="hardwon-warm", daemon=True)).start()
    sys.setswitchinterval(_SWITCH_SECONDS)
    service.worker.start()
    service.answer_counter.is_on = True
    try:
        server.run(sockets=[listener])
    finally:
        warming.join(_GRACE_SECONDS)  # a process that ends while the model loads is aborted


@contextmanager
def _listening(host: str, port: int, workers: int) -> Iterator[list[socket.socket]]:
    """Linux deals connections out evenly to sockets that share a port. From one socket, the quickest takes them all."""
    with _listen(host, port) as first, ExitStack() as shared:
        if workers == 1 or sys.platform != "linux":
            yield [first] * workers
            return
        port = first.getsockname()[1]
        first.close()  # it has shown that no other service has the port
        yield [shared.enter_context(_listen(host, port, is_shared=True)) for _ in range(workers)]


def _listen(host: str, port: int, *, is_shared: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, reuse_port=is_shared)
    except OSError as error:
        raise UnavailableError(
            f"cannot listen on {host}:{port}: {error.strerror}. Try another --host or --port"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
