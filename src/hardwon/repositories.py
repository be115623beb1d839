"""Name the project of a folder's git repository. It is on the standard library alone, so that a hook starts quickly."""

import os
import re
from pathlib import Path

_MAX_NAME_LENGTH = 256
_MAX_CLONES = 5
"""How far a clone of a clone is followed."""
_REMOTE = re.compile(r'\s*\[\s*(?i:remote)\s+"([^"]*)"')
_URL = re.compile(r'\s*(?i:url)\s*=\s*"?([^"#;]*)')
_HOST = re.compile(r"(?!file:)[a-z][a-z+]*://[^/]*|[^/\\:]{2,}:(?!//)")


def project_of(folder: str | os.PathLike[str]) -> str | None:
    """`owner/name` from the remote, so that all clones and worktrees agree, or else the main checkout's folder name.

    None outside a repository.
    """
    start = Path(os.path.realpath(folder))
    git = next(filter(None, map(_git_folder, (start, *start.parents))), None)
    for _ in range(_MAX_CLONES):
        if git is None:
            return None
        if not (remote := _remote(git)):
            break
        source = git.parent / remote.removeprefix("file://")
        if _HOST.match(remote) or not (git := _git_folder(source) or _bare(source)):
            return project_of_remote(remote)
    return _name((git.parent if git.name in (".git", ".bare") else git).name) if git else None


def project_of_remote(url: str) -> str | None:
    """The same for a repository's HTTPS and SSH addresses. The host, with any password, is no part of it."""
    if host := _HOST.match(url):
        return _name(url[host.end() :].partition("?")[0].strip("/").lower())
    return _name(Path(url.removesuffix("/.git")).name)


def _name(path: str) -> str | None:
    return "".join(filter(str.isprintable, path.removesuffix(".git")))[-_MAX_NAME_LENGTH:].strip() or None


def _git_folder(checkout: Path) -> Path | None:
    """The folder that all worktrees share. In a worktree or a submodule, `.git` is a file that points to its own."""
    own = checkout / ".git"
    if (pointer := _read(own)).startswith("gitdir:"):
        own = checkout / pointer.removeprefix("gitdir:").strip()
    return _bare(own / _read(own / "commondir"))


def _bare(folder: Path) -> Path | None:
    return Path(os.path.realpath(folder)) if _read(folder / "HEAD") else None


def _remote(git: Path) -> str | None:
    """The address of `origin`, or else of the first remote."""
    urls: dict[str, str] = {}
    section = None
    for line in _read(git / "config").splitlines():
        if line.lstrip().startswith("["):
            section = _REMOTE.match(line)
        elif section and (url := _URL.match(line)):
            urls.setdefault(section[1], url[1].strip())
    return urls.get("origin") or next(iter(urls.values()), None)


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig", errors="replace").strip()
    except (OSError, ValueError):
        return ""
