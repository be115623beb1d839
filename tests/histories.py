"""Small git histories."""

import os
import subprocess
from datetime import UTC, datetime, timedelta

from tests.servers.programs import program

START = datetime(2026, 3, 2, 9, tzinfo=UTC)


class Repository:
    """Each of git's commands runs an hour after the last."""

    def __init__(self, folder):
        self.folder, self.now = folder, START
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / ".git").exists():
            self.git("init", "-b", "main")

    def git(self, *args, author="Dev", sent=None):
        self.now += timedelta(hours=1)
        people = {"AUTHOR_NAME": author, "COMMITTER_NAME": "Dev"}
        people |= {f"{role}_EMAIL": "dev@example.com" for role in ("AUTHOR", "COMMITTER")}
        people |= {f"{role}_DATE": self.now.isoformat() for role in ("AUTHOR", "COMMITTER")}
        env = {"PATH": os.environ["PATH"], **{f"GIT_{name}": value for name, value in people.items()}}
        command = [program("git"), "-C", self.folder, *args]
        return subprocess.run(command, input=sent, env=env, check=True, capture_output=True).stdout.decode().strip()

    def commit(self, message, *paths, author="Dev"):
        """Adds a line to each file, and gives the hash."""
        for path in paths:
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            with (self.folder / path).open("ab") as file:
                file.write(os.fsencode(f"{path} at {self.now}\n"))
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", message, author=author)
        return self.git("rev-parse", "HEAD")

    def rename(self, old, new, author="Dev"):
        self.git("mv", old, new)
        return self.commit(f"Move {old}", author=author)

    def clone(self, folder, *options):
        self.git("clone", *options, self.folder.as_uri(), folder)
        return Repository(folder)
