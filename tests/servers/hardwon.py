"""A real `mem serve` or `mem worker`."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path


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
