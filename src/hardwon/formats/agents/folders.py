"""Find the folder of a conversation whose log names it only by a hash or a slug."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from hardwon.model import limits

_PATH_KEYS = ("file_path", "absolute_path", "path", "dir_path", "working_directory", "target_directory")


def folder_among(arguments: Iterable[Mapping[str, Any]], is_it: Callable[[str], bool]) -> str | None:
    """It lies above a path that a call names, or above the current folder."""
    named = (one.get(key) for one in arguments for key in _PATH_KEYS)
    paths = dict.fromkeys(path for path in named if isinstance(path, str) and len(path) < limits.MAX_LABEL_LENGTH)
    for text in (*paths, str(Path.cwd())):
        path = PureWindowsPath(text) if text[1:2] == ":" else PurePosixPath(text)
        if path.is_absolute() and (found := next(filter(is_it, map(str, (path, *path.parents))), None)):
            return found
    return None
