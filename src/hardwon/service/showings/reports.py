"""Store what hooks say that they showed and stopped."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any

import sqlalchemy as sa

from hardwon.model.access import Caller, Scope
from hardwon.model.fields import Changes
from hardwon.model.showings import Showing, Showings
from hardwon.service.access import may_read, must_contribute, write_project
from hardwon.service.gate import admit
from hardwon.store import entities, showings
from hardwon.store.database import Database

_KEPT = timedelta(days=367)
"""The longest period that is counted."""


class Reports:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, caller: Caller, sent: Showings) -> Changes:
        """Say what an agent was shown and which calls were stopped, by ids and sizes. The Overview counts them."""
        must_contribute(caller)
        told = [one.model_copy(update={"project": one.project or sent.project}) for one in admit(sent).showings]
        with self._database.write(caller.tenant, *projects_of(told)) as connection:
            added, updated = store(connection, caller, told, are_answers=False)
        return Changes(added=added, updated=updated, deleted=0, unchanged=len(told) - added - updated)


def projects_of(told: Iterable[Showing]) -> set[str | None]:
    """Those whose turns they need. One without a project needs the whole tenant's."""
    projects = {one.project for one in told}
    return set() if None in projects else projects


def store(connection: sa.Connection, caller: Caller, told: Iterable[Showing], *, are_answers: bool) -> tuple[int, int]:
    """A memory that is gone, or that the caller may not read, is left unnamed."""

    @cache
    def readable(id: str | None) -> entities.StoredEntity | None:
        found = entities.find(connection, caller.tenant, id) if id else None
        return found if found and may_read(caller, found.entity.project) else None

    now = datetime.now(UTC)
    rows: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    for one in told:
        memory = readable(one.memory_id)
        project = write_project(caller, one.project or (memory.entity.project if memory else None))
        row = {"at": min(one.timestamp, now), "memory_pk": memory and memory.pk, "is_answer": are_answers}
        rows[project][one.id] = row | one.model_dump(include={"kind", "run_id", "characters", "followed"})
    counts = [showings.put(connection, caller.tenant, project, own) for project, own in rows.items()]
    showings.drop_before(connection, Scope(caller.tenant, tuple(rows)), now - _KEPT)
    return sum(added for added, _ in counts), sum(updated for _, updated in counts)
