"""Read the docs in a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from hardwon.importing.doc_files import DocFiles, Skip, is_doc, is_passed_over
from hardwon.model.problems import InvalidInputError


def read_folder(folder: str) -> DocFiles:
    """A file that cannot be read fails the whole, or its doc would be dropped as deleted."""
    root = Path(os.path.realpath(Path(folder).expanduser()))
    found = DocFiles(f"doc:{root}")
    try:
        for file in _files(root):
            path = file.relative_to(root).as_posix()
            if file.is_symlink() and not _is_only_way_to_its_target(file, root):
                found.skip(path, Skip.LINK)
            elif not file.is_file():
                found.skip(path, Skip.OTHER)
            elif found.wants(path, file.stat().st_size):
                found.add(path, file.read_bytes())
    except OSError as error:
        raise InvalidInputError(f"{error.filename}: {error.strerror}") from None
    return found


def _files(root: Path) -> Iterator[Path]:
    folders = [root]
    while folders:
        for entry in sorted(folders.pop().iterdir()):
            if is_passed_over(entry.name):
                continue
            if entry.is_symlink() or not entry.is_dir():
                yield entry
            else:
                folders.append(entry)


def _is_only_way_to_its_target(link: Path, root: Path) -> bool:
    """As in a mounted ConfigMap, whose files are links into a hidden folder."""
    target = Path(os.path.realpath(link))
    if not target.is_relative_to(root) or not target.is_file():
        return False
    return is_doc(target.name) and any(map(is_passed_over, target.relative_to(root).parts))
