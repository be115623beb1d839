"""The calls on guards."""

from collections.abc import Sequence

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.guards import Check, Guard, GuardPage, PastStops
from hardwon.model.items import Item


class GuardCalls(Connection):
    def check(self, command: str, *, passed: Sequence[str] = (), project: str | None = None) -> Check:
        """Whether a guard stops this command. `passed` has the lines that exited with 0 since the last edit."""
        return self._call(op.CHECK, project, command=command, passed=passed)

    def guards(self, *, proposed: bool = True, project: str | None = None) -> GuardPage:
        """The guards that are on, and those that are proposed."""
        return self._call(op.LIST_GUARDS, project, proposed=proposed)

    def try_guard(self, guard: Guard, *, project: str | None = None, limit: int = 20) -> PastStops:
        """The stored commands that a guard would have stopped."""
        return self._call(op.TRY_GUARD, project, guard=guard, limit=limit)

    def decide_guard(self, id: str, *, accept: bool) -> Item:
        """Turn a proposed guard on, or decline it for good."""
        return self._call(op.DECIDE_GUARD, id=id, accept=accept)
