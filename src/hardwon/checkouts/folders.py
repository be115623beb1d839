"""Find a checkout, and keep a stored path inside it."""

import os
from pathlib import Path
from posixpath import normpath

from hardwon.repositories import project_of


def root_of(folder: str | os.PathLike[str]) -> Path | None:
    start = Path(os.path.realpath(folder))
    return next((one for one in (start, *start.parents) if os.path.lexists(one / ".git")), None)


def checkout_for(project: str | None, folder: str | os.PathLike[str] = ".") -> Path | None:
    """The checkout around a folder, unless the project is another than the hooks use there."""
    root = root_of(folder)
    return root if root and (project is None or belongs(root, project)) else None


def belongs(root: Path, project: str) -> bool:
    return project in (os.environ.get("MEM_PROJECT", "").strip(), project_of(root, keep=False))


def inside(path: str) -> str | None:
    """The plain form of a path that stays in the repository, and out of git's own folder."""
    plain = normpath(path)
    parts = plain.lower().split("/")
    is_inside = parts[0] not in ("", ".", "..") and ".git" not in parts
    return plain if is_inside and len(plain) <= 1024 and plain.isprintable() and "\\" not in plain else None


def file_in(root: Path, path: str) -> Path | None:
    """None if the path, or a link on its way, leads out of the checkout. `root` holds no link."""
    if inside(path) != path:
        return None
    return root / path if Path(os.path.realpath((root / path).parent)).is_relative_to(root) else None
