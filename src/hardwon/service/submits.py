"""Carry out a person's form: whole or not at all, and once however often it is sent, to whichever replica."""

from collections.abc import Callable

from hardwon.model.access import Caller
from hardwon.model.submits import Receipt
from hardwon.service.access import must_contribute
from hardwon.store import submits
from hardwon.store.database import Database
from hardwon.store.joining import as_one


class Submits:
    def __init__(self, database: Database) -> None:
        self._database = database

    def once(self, caller: Caller, key: str, change: Callable[[], Receipt]) -> Receipt:
        """The use cases that `change` calls share one transaction, so what it has checked holds when it writes."""
        must_contribute(caller)
        with as_one(self._database, caller.tenant) as connection:
            if not (receipt := submits.find(connection, caller.tenant, key)):
                receipt = change()
                submits.add(connection, caller.tenant, key, receipt)
        return receipt

    def receipt(self, caller: Caller, key: str) -> Receipt | None:
        with self._database.read() as connection:
            return submits.find(connection, caller.tenant, key)
