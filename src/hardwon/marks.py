"""What is noted of a repository: a mark in its git folder, which no clone copies, and the service that it has joined.

Every hook reads this, so paths are text: loading `pathlib` would add a fifth to the hook before a call.
"""

# ruff: noqa: PTH103, PTH105, PTH109, PTH111, PTH112, PTH118, PTH120, PTH123

import json
import os
import sys

MARK = "hardwon.json"


def home_path() -> str:
    """As in `Settings`, which is too slow to load."""
    if given := os.environ.get("MEM_HOME"):
        return os.path.join(os.getcwd(), path) if (path := os.path.expanduser(given))[0] != "/" else path
    usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
    return os.path.join(os.path.expanduser(os.environ.get("XDG_DATA_HOME", "").strip() or usual), "hardwon")


def checkout_around(folder: str | os.PathLike[str]) -> tuple[str, str] | None:
    """Its root and its git folder."""
    root = os.path.realpath(os.fspath(folder).replace("\0", ""))
    while not (git := git_folder(root)):
        if root == (root := os.path.dirname(root)):
            return None
    return root, git


def git_folder(root: str) -> str | None:
    """The one that all worktrees share. In a worktree or a submodule, `.git` is a file that points to its own."""
    own = os.path.join(root, ".git")
    if (pointer := read_text(own)).startswith("gitdir:"):
        own = os.path.join(root, pointer.removeprefix("gitdir:").strip())
    return bare_folder(os.path.join(own, read_text(own, "commondir")))


def bare_folder(folder: str) -> str | None:
    return os.path.realpath(folder) if read_text(folder, "HEAD") else None


def follow_service(folder: str | os.PathLike[str]) -> None:
    """For the rest of this process, and for those that it starts."""
    os.environ.update(service_variables(folder))


def service_variables(folder: str | os.PathLike[str]) -> dict[str, str]:
    """Those that lead to the service which the repository has joined, unless the environment names a place."""
    joined = joined_service(folder)
    url, named = joined.get("MEMORY_SERVICE_URL"), os.environ.get("MEMORY_SERVICE_URL", "").strip().rstrip("/")
    if not url or (named != url and (named or os.environ.get("MEM_DATABASE_URL"))):
        return {}
    return {name: value for name, value in joined.items() if not os.environ.get(name)}


def joined_service(folder: str | os.PathLike[str]) -> dict[str, str]:
    """The address and the key are in the user's own folder. The mark has only the random name of that file."""
    if not os.path.isdir(os.path.dirname(service_file(""))) or not (checkout := checkout_around(folder)):
        return {}
    name = read_fields(checkout[1], MARK).get("service", "")
    return read_fields(service_file(name)) if name.isalnum() else {}


def service_file(name: str) -> str:
    return os.path.join(home_path(), "services", f"{name}.json")


def read_text(*path: str) -> str:
    try:
        with open(os.path.join(*path), encoding="utf-8-sig", errors="replace") as file:
            return file.read().strip()
    except (OSError, ValueError):
        return ""


def read_fields(*path: str) -> dict[str, str]:
    """A file that is missing or damaged has none."""
    try:
        return {name: text for name, text in json.loads(read_text(*path)).items() if isinstance(text, str)}
    except (ValueError, AttributeError, RecursionError):
        return {}


def write_fields(file: str, fields: dict[str, str], mode: int = 0o666) -> None:
    """A reader sees all of it or none."""
    draft = f"{file}.{os.urandom(4).hex()}"
    with open(draft, "w", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, mode)) as opened:
        opened.write(json.dumps(fields, indent=2) + "\n")
    os.replace(draft, file)


def write_private(file: str, fields: dict[str, str]) -> None:
    """Into a folder of the user's own."""
    for folder in (home_path(), os.path.dirname(file)):
        os.makedirs(folder, 0o700, exist_ok=True)
    write_fields(file, fields, 0o600)
