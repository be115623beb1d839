"""Check a command against the guards."""

from hardwon.model.access import Caller
from hardwon.model.guards import Check, CheckRequest, GuardFilter, GuardPage
from hardwon.store.database import Database


class Guards:
    def __init__(self, database: Database) -> None:
        self._database = database

    def check(self, caller: Caller, sent: CheckRequest) -> Check:
        """Whether a guard stops this command."""
        raise NotImplementedError

    def list(self, caller: Caller, sent: GuardFilter) -> GuardPage:
        """The guards that are on."""
        raise NotImplementedError
