"""Where a call is made."""

import os
from pathlib import Path
from typing import NamedTuple

from hardwon.repositories import project_of


class Place(NamedTuple):
    cwd: str
    conversation: str
    named_project: str | None = None

    @property
    def project(self) -> str:
        return self.named_project or os.environ.get("MEM_PROJECT") or project_of(self.cwd) or "default"

    def holds(self, folder: str) -> bool:
        """Whether a `cd` stays in this repository or one of its clones. Where that is not known, it does."""
        if not folder or "$" in folder or (own := project_of(self.cwd)) is None:
            return True
        return project_of(Path(self.cwd, os.path.expanduser(folder))) == own  # noqa: PTH111 - it never raises
