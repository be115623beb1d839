"""Hold a brief against a checkout, and put what is left into words again."""

import os
from pathlib import Path

from hardwon.checkouts.folders import root_of
from hardwon.checkouts.freshness import freshened
from hardwon.model.briefs import Brief
from hardwon.model.problems import InvalidInputError
from hardwon.recall.brief_text import retold


def checked(brief: Brief, folder: str | os.PathLike[str], *, of_all_projects: bool, max_tokens: int) -> Brief:
    if not os.path.isdir(folder):  # noqa: PTH112 - it must not raise
        raise InvalidInputError(f"checkout: {os.fspath(folder)!r} is no folder")
    fields = brief.model_dump(mode="json")
    fresh = freshened(fields, root_of(folder) or Path(folder), of_all_projects=of_all_projects)
    return brief if fresh == fields else retold(Brief.model_validate(fresh), max_tokens)
