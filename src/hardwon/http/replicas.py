"""Keep further processes serving beside this one. They share nothing with it but the store and the port."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from multiprocessing.process import BaseProcess

logger = logging.getLogger("hardwon")

_LOOK_SECONDS = 1

Serve = Callable[[socket.socket], None]


@contextmanager
def replicas(serve: Serve, listeners: Sequence[socket.socket]) -> Iterator[None]:
    """One for each listener. One that dies is replaced, and its callers wait meanwhile."""
    running, ended = [_start(serve, listener) for listener in listeners], threading.Event()

    def replace_the_dead() -> None:
        while running and not ended.wait(_LOOK_SECONDS):
            for number, process in enumerate(running):
                if not process.is_alive():
                    logger.warning("A worker ended with the code %s. Another takes its place.", process.exitcode)
                    running[number] = _start(serve, listeners[number])

    keeper = threading.Thread(target=replace_the_dead, name="hardwon-replicas", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        ended.set()
        keeper.join()
        with ExitStack() as waits:
            for process in running:
                process.terminate()
                waits.callback(process.join)


def _start(serve: Serve, listener: socket.socket) -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=_run, args=(serve, listener))
    process.start()
    return process


def _run(serve: Serve, listener: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the first process, which then ends the others
    threading.Thread(target=_end_with_parent, name="hardwon-orphan", daemon=True).start()
    serve(listener)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
