"""The calls on guards."""

from collections.abc import Sequence

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.guards import Check, GuardPage


class GuardCalls(Connection):
    def check(self, command: str, *, passed: Sequence[str] = (), project: str | None = None) -> Check:
        """Whether a guard stops this command. `passed` has the lines that exited with 0 since the last edit."""
        return self._call(op.CHECK, project, command=command, passed=passed)

    def guards(self, *, proposed: bool = True, project: str | None = None) -> GuardPage:
        """The guards that are on, and those that are proposed."""
        return self._call(op.LIST_GUARDS, project, proposed=proposed)
