"""A PostgreSQL server of one's own, on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.servers.programs import free_port, program

_USER = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root


class Postgres:
    def __init__(self, *, durable=False):
        self._bin = program("initdb").resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="hardwon-postgres-"))
        self._port = free_port()
        self._numbers = itertools.count()
        self._options = f"-p {self._port} -h 127.0.0.1 -k {self._folder} -c fsync={'on' if durable else 'off'}"

    def __enter__(self):
        if _USER:
            shutil.chown(self._folder, _USER)
        self._run(
            self._bin / "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        self._run(self._bin / "pg_ctl", "start", "-D", "data", "-l", "log", "-o", self._options)

    def stop(self):
        """Without a checkpoint, as in a crash."""
        self._run(self._bin / "pg_ctl", "stop", "-D", "data", "-m", "immediate", check=False)

    def fill_disk(self):
        """Until it is started again, no file can be written past its first 8 kB."""
        parent = (self._folder / "data" / "postmaster.pid").read_text().split()[0]
        children = subprocess.run(["pgrep", "-P", parent], capture_output=True, text=True, check=False).stdout.split()
        for pid in (parent, *children):
            self._run("prlimit", "--pid", pid, "--fsize=8192", check=False)

    def create(self, options=""):
        """A new database's URL."""
        name = f"store_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return f"postgresql://postgres@127.0.0.1:{self._port}/{name}"

    def drop(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement):
        with psycopg.connect(host="127.0.0.1", port=self._port, user="postgres", autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, *command, check=True):
        done = subprocess.run(command, cwd=self._folder, user=_USER, capture_output=True, text=True, check=False)
        assert not (check and done.returncode), done.stderr
