"""The calls on where work is done."""

import os

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.files import FileMemory
from hardwon.model.places import Companions


class PlaceCalls(Connection):
    def about_file(
        self, path: str, *, project: str | None = None, checkout: str | os.PathLike[str] | None = None
    ) -> FileMemory:
        """The notes that guard or name a file, the work that touched it, and what changes with it.

        With the project's `checkout`, files that are gone there are left out. That folder is never sent.
        """
        known = self._call(op.ABOUT_FILE, project, path=path)
        if checkout is None:
            return known
        from hardwon.client.checking import checked_file

        return checked_file(known, checkout)

    def companions(self, path: str, *, project: str | None = None) -> Companions:
        """The files that tasks and commits changed together with this one, which is relative to the repository."""
        return self._call(op.COMPANIONS, project, path=path)
