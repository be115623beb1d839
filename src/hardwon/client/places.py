"""The calls on where work is done."""

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.files import FileMemory
from hardwon.model.places import Companions


class PlaceCalls(Connection):
    def about_file(self, path: str, *, project: str | None = None) -> FileMemory:
        """The notes that guard or name a file, the work that touched it, and what changes with it."""
        return self._call(op.ABOUT_FILE, project, path=path)

    def companions(self, path: str, *, project: str | None = None) -> Companions:
        """The files that tasks and commits changed together with this one, which is relative to the repository."""
        return self._call(op.COMPANIONS, project, path=path)
