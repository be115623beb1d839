"""Read the docs of a git repository's latest commit, through the user's own git."""

import io
import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from hardwon.importing.doc_files import DocFiles, Skip, is_passed_over
from hardwon.model.problems import InvalidInputError
from hardwon.redaction import redact

_REMOTE = re.compile(r"[^/\\:]{2,}:")
_LOGIN = re.compile(r"(?<=://)[^/\s]*@")
_LINK_MODE = "120000"
_SET_IN_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_QUARANTINE_PATH")


def read_repository(address: str) -> DocFiles:
    """`URL#name` reads a branch or a tag. Nothing is checked out, so none of the repository's links is followed."""
    url, _, branch = address.partition("#")
    if not _REMOTE.match(url):
        url = os.path.realpath(Path(url).expanduser())
    # A token in the address changes from run to run, and the source must not.
    source = "git:" + _LOGIN.sub("", url).rstrip("/") + (f"#{branch}" if branch else "")
    with TemporaryDirectory(prefix="hardwon-") as clone:
        try:
            git(
                "clone", "--quiet", "--bare", "--depth=1", *([f"--branch={branch}"] if branch else []), "--", url, clone
            )
            return _read_clone(clone, source)
        except FileNotFoundError:
            raise InvalidInputError("git is not installed: install it, or read a checkout with doc:FOLDER") from None
        except subprocess.CalledProcessError as error:
            said = _LOGIN.sub("", error.stderr.decode(errors="replace").strip()) or "its default branch has no commit"
            raise InvalidInputError(redact(f"{source}: git cannot read it: {said}")) from None


def _read_clone(clone: str, source: str) -> DocFiles:
    within = f"--git-dir={clone}"
    found = DocFiles(source, git(within, "rev-parse", "--verify", "--quiet", "HEAD^{commit}").decode().strip())
    blobs = {}
    for entry in filter(None, git(within, "ls-tree", "-rlz", "HEAD").decode(errors="replace").split("\0")):
        facts, _, path = entry.partition("\t")
        mode, kind, blob, size = facts.split()
        if any(map(is_passed_over, path.split("/"))):
            continue
        if mode == _LINK_MODE or kind != "blob":
            found.skip(path, Skip.LINK)
        elif found.wants(path, int(size)):
            blobs[path] = blob
    contents = io.BytesIO(git(within, "cat-file", "--batch", sent="".join(f"{blob}\n" for blob in blobs.values())))
    for path in blobs:
        length = int(contents.readline().split()[-1])
        found.add(path, contents.read(length + 1)[:-1])
    return found


def git(*arguments: str, sent: str = "") -> bytes:
    environment = {name: value for name, value in os.environ.items() if name not in _SET_IN_HOOKS}
    command = ["git", *arguments]
    return subprocess.run(command, input=sent.encode(), capture_output=True, check=True, env=environment).stdout
