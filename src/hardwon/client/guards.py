"""The calls on guards."""

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.guards import Check, GuardPage


class GuardCalls(Connection):
    def check(self, command: str, *, project: str | None = None) -> Check:
        """Whether a guard stops this command."""
        return self._call(op.CHECK, project, command=command)

    def guards(self, *, project: str | None = None) -> GuardPage:
        """The guards that are on."""
        return self._call(op.LIST_GUARDS, project)
