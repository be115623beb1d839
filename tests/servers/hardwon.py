"""A real `mem serve` or `mem worker`."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.cli.conftest import Mem


class Daemon(subprocess.Popen):
    def __init__(self, *args, env=None):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        super().__init__([sys.executable, "-m", "hardwon", *map(str, args)], stderr=self._log, env=env)

    def __exit__(self, *details):
        self.terminate()
        super().__exit__(*details)
        self._log.close()

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def url(self):
        """Once it listens."""
        while not (greeting := re.search(r"Serving on (\S+)\. ", self.log)):
            assert self.poll() is None, self.log
            time.sleep(0.02)
        return greeting[1]


def keyed_service(home):
    """For a fixture that outlives one test's settings: the service, and a key that may only contribute."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("MEM_", "MEMORY_"))]:
            patch.delenv(name)
        patch.setenv("MEM_HOME", str(home))
        patch.setenv("MEM_EMBEDDING_MODEL", "none")
        key = Mem()("keys", "create", "agent", "--contribute-only").stdout.strip()
        return Daemon("serve", "--port", "0"), key
