"""See an upgrade through for a program that opens the store, however briefly. Run as a module, it finishes one."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hardwon.learn.words import digest
from hardwon.model.problems import UnavailableError
from hardwon.service import Service
from hardwon.settings import Settings

_RECORDS_AT_OPENING = 1000


def upgrade(service: Service, settings: Settings, *, in_background: bool) -> None:
    """A small store is done when this returns. The rest of a large one goes to a process that outlives this one."""
    if not service.upgrade.is_due():
        return
    try:
        with _turn(service, settings):
            service.upgrade.advance_by(_RECORDS_AT_OPENING)
    except (Timeout, OSError, UnavailableError):  # another is at it, or the store can only be read for now
        return
    if in_background and service.upgrade.is_due():
        _launch(settings, otherwise=service.worker.start)


def _turn(service: Service, settings: Settings) -> FileLock:
    """It only saves work, since learning a run twice changes nothing."""
    folder = settings.home if os.access(settings.home, os.W_OK) else Path(tempfile.gettempdir())
    return FileLock(folder / f"upgrade-{digest(service.database.location)[:12]}.lock", timeout=0)


def _launch(settings: Settings, otherwise: Callable[[], None]) -> None:
    environment = {
        **os.environ,
        "MEM_HOME": str(settings.home),
        "MEM_DATABASE_URL": settings.database_url.get_secret_value() if settings.database_url else "",
    }
    try:
        process = subprocess.Popen(
            # Without -P, a file in the current folder could stand in for a module.
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env=environment,
            start_new_session=True,
        )
    except OSError:
        otherwise()
        return

    def watch() -> None:
        if process.wait():
            otherwise()

    threading.Thread(target=watch, name="hardwon-upgrade", daemon=True).start()


def _finish() -> None:
    settings = Settings.read()
    with closing(Service(settings)) as service, suppress(Timeout), _turn(service, settings).acquire(timeout=5):
        while service.upgrade.advance():
            pass


if __name__ == "__main__":
    _finish()
