"""Where a call is made."""

import os
from typing import NamedTuple

from hardwon.repositories import project_of


class Place(NamedTuple):
    cwd: str
    conversation: str
    named_project: str | None = None

    @property
    def project(self) -> str:
        return self.named_project or os.environ.get("MEM_PROJECT") or project_of(self.cwd) or "default"
