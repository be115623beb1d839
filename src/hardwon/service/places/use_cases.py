"""Say which files change together."""

from posixpath import normpath

import sqlalchemy as sa

from hardwon.model.access import Caller, Scope
from hardwon.model.places import CompanionFilter, Companions
from hardwon.recall.companions import CHANGES_READ, companions
from hardwon.redaction import redact
from hardwon.service.access import read_scope
from hardwon.store import places
from hardwon.store.database import Database


class Places:
    def __init__(self, database: Database) -> None:
        self._database = database

    def companions(self, caller: Caller, wanted: CompanionFilter) -> Companions:
        """The files that tasks and commits changed together with this one."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            return companions_of(connection, scope, normpath(redact(wanted.path).replace("\\", "/")))


def companions_of(connection: sa.Connection, scope: Scope, path: str) -> Companions:
    """Where several projects have the path, in the one that changed it last."""
    pks = places.latest_changes(connection, scope, path, CHANGES_READ)
    changes = sorted(places.footprints(connection, pks).values(), key=lambda one: one.at)
    return companions(path, [one for one in changes if one.project == changes[-1].project])
