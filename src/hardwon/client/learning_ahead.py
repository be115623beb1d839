"""Learn on a second core while this process is still reading files. One interpreter can do only one of the two."""

import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hardwon.garbage import collect_seldom
from hardwon.settings import Settings

_WORTH_A_PROCESS = 10_000_000
"""Bytes after the first file. Fewer are read before another process has started."""


@contextmanager
def learning_ahead(files: Iterable[Path]) -> Iterator[None]:
    """The other learner has ended when this does, so runs are learned in their order. What it left is still queued."""
    sizes = [file.stat().st_size for file in files if file.is_file()]
    if sum(sizes[1:]) < _WORTH_A_PROCESS or (os.cpu_count() or 1) < 2 or Settings.read().service_url:
        yield
        return
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],  # without -P, a file in this folder could stand in for a module
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C is for the reader, whose end closes the pipe
    ):
        yield


def _learn_until_input_ends() -> None:
    from hardwon.service import Service

    collect_seldom()
    with closing(Service(Settings.read())) as service:
        service.worker.start()
        sys.stdin.read()


if __name__ == "__main__":
    _learn_until_input_ends()
