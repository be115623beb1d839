"""`mem serve` and `mem worker`, forked from a process that has built their routes, so that a kill costs little."""

import gc
import multiprocessing
import os
import signal
import tempfile
import time
import traceback
from contextlib import nullcontext, suppress
from datetime import timedelta
from pathlib import Path


class Forks:
    """One for each command: a port to serve on, or None for a worker."""

    def __init__(self, ports):
        self._ports = ports
        self._folder = tempfile.TemporaryDirectory(prefix="hardwon-forks-")
        self._pipe, theirs = multiprocessing.Pipe()
        self._parent = multiprocessing.get_context("spawn").Process(target=_fork_when_asked, args=[theirs])
        self.pids = [None] * len(ports)

    def __enter__(self):
        self._parent.start()
        for number in range(len(self._ports)):
            self.restart(number)
        return self

    def __exit__(self, *_):
        os.killpg(self._parent.pid, signal.SIGKILL)
        self._parent.join()
        self._folder.cleanup()

    def restart(self, number):
        self._pipe.send((self.pids[number], self._ports[number], self._log(number)))
        while not self._pipe.poll(1):
            assert self._parent.is_alive()
        self.pids[number] = self._pipe.recv()

    def wait_until_at_work(self, *numbers):
        for number in numbers or range(len(self._ports)):
            while True:
                process = Path(f"/proc/{self.pids[number]}")
                assert "zombie" not in (process / "status").read_text(), self._log(number).read_text()
                if len(list((process / "task").iterdir())) > 3:  # the worker's two threads, and the distiller's
                    break
                time.sleep(0.02)

    def _log(self, number):
        return Path(self._folder.name, str(number))


def _fork_when_asked(pipe):
    os.setpgid(0, 0)
    commands = _warm_commands()
    gc.freeze()
    while True:
        old, port, log = pipe.recv()
        if old:
            os.kill(old, signal.SIGKILL)
            os.waitpid(old, 0)
        log.write_text("")
        if not (pid := os.fork()):
            try:
                os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 2)
                commands.serve(port=port) if port else commands.worker()
            except BaseException:
                with suppress(OSError):
                    traceback.print_exc()
            os._exit(1)
        pipe.send(pid)


def _warm_commands():
    """No thread is started, and no connection is left open, so each fork opens the store as the last kill left it."""
    import uvicorn.protocols.http.auto  # noqa: F401

    from hardwon.cli import serve
    from hardwon.client import background
    from hardwon.distiller import endpoint, schedule  # noqa: F401
    from hardwon.http import server
    from hardwon.service import Service
    from hardwon.settings import Settings

    service = Service(Settings.read())
    app = server.create_app(service)
    service.database.close()
    serve.local_service, server.create_app = lambda: nullcontext(service), lambda *_, **__: app
    # No process lives long enough for the distiller's real pauses.
    background._LOOK_SECONDS, schedule._ENOUGH_TURNS, schedule._FIRST_PAUSE = 1, 1, timedelta(seconds=0.05)
    return serve
