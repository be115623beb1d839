"""Read any entity in full."""

from typing import Any

import sqlalchemy as sa

from hardwon.model.access import Caller
from hardwon.model.fields import Named
from hardwon.model.items import Item, PartsOf, VersionPage
from hardwon.service.access import reach_entity
from hardwon.service.cursors import paged
from hardwon.service.kinds import Kinds
from hardwon.service.procedures.use_cases import reach_procedure
from hardwon.store import entities, links, outcomes, records
from hardwon.store.database import Database
from hardwon.store.entities import StoredEntity

_OUTCOMES_SHOWN = 100


class Items:
    def __init__(self, database: Database, kinds: Kinds) -> None:
        self._database = database
        self._kinds = kinds

    def get(self, caller: Caller, named: Named) -> Item:
        """Any entity, with its evidence, versions, outcomes and links."""
        with self._database.read() as connection:
            return self.whole(connection, reach_entity(connection, caller, named.id).pk)

    def versions(self, caller: Caller, wanted: PartsOf) -> VersionPage:
        """A procedure's versions, oldest first."""
        with self._database.read() as connection:
            history = self.whole(connection, reach_procedure(connection, caller, wanted.id)).versions
        found, marks = paged(wanted, lambda offset, limit: history[offset : offset + limit])
        return VersionPage(versions=found, **marks)

    def whole(self, connection: sa.Connection, pk: int) -> Item:
        found = entities.get(connection, [pk])[pk]
        own = self._details(connection, found)
        cited = links.targets_of(connection, pk, "evidence").values()
        related = links.related(connection, pk) | links.sources_of(connection, [pk], "evidence")
        current = [
            one.entity.id for one in entities.get(connection, related).values() if one.entity.status != "retired"
        ]
        is_retired = found.entity.status == "retired"
        successors = entities.get(connection, links.sources_of(connection, [pk] * is_retired, "supersedes")).values()
        return Item(
            **dict(found.entity),
            evidence=[*cited, *own.pop("evidence", [])],
            versions=own.pop("versions", []),
            outcomes=outcomes.latest(connection, pk, _OUTCOMES_SHOWN),
            links=list(dict.fromkeys([*current, *own.pop("links", [])])),
            supersedes=next(iter(links.targets_of(connection, pk, "supersedes").values()), None),
            superseded_by=next((one.entity.id for one in successors if one.entity.status != "proposed"), None),
            **own,
        )

    def _details(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        if kind := self._kinds.of(found):
            return kind.details(connection, found)
        if found.entity.entity_type != "record":
            return {}
        [stored] = records.get(connection, [found.pk])
        place = stored.run_pk, stored.record.source_position or 0
        taught = entities.get(
            connection, [pk for kind in self._kinds.learned for pk in kind.taught_by(connection, *place)]
        )
        return {"record": stored.record, "links": [one.entity.id for one in taught.values()]}
