"""Hold a brief, or what is known of a file, against a checkout, and put what is left into words again."""

import os
from pathlib import Path

from hardwon.checkouts.folders import file_in, root_of
from hardwon.checkouts.freshness import freshened
from hardwon.model.briefs import Brief
from hardwon.model.files import FileMemory
from hardwon.model.problems import InvalidInputError
from hardwon.recall.brief_text import retold
from hardwon.recall.file_memory import told


def checked(brief: Brief, folder: str | os.PathLike[str], *, of_all_projects: bool, max_tokens: int) -> Brief:
    fields = brief.model_dump(mode="json")
    fresh = freshened(fields, _root(folder), of_all_projects=of_all_projects)
    return brief if fresh == fields else retold(Brief.model_validate(fresh), max_tokens)


def checked_file(known: FileMemory, folder: str | os.PathLike[str]) -> FileMemory:
    root = _root(folder)
    work = freshened(known.model_dump(mode="json", include={"earlier_work"}), root)["earlier_work"]
    there = [one for one in known.changes_with if (file := file_in(root, one.path)) and os.path.lexists(file)]
    return told(FileMemory.model_validate(dict(known) | {"earlier_work": work, "changes_with": there}))


def _root(folder: str | os.PathLike[str]) -> Path:
    if not os.path.isdir(folder):  # noqa: PTH112 - it must not raise
        raise InvalidInputError(f"checkout: {os.fspath(folder)!r} is no folder")
    return root_of(folder) or Path(folder)
