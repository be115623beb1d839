"""Read any entity in full, and edit a memory."""

from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.model.access import Caller, Scope
from hardwon.model.fields import Named
from hardwon.model.items import Item, ItemEdit, Version
from hardwon.model.lessons import Occurrence
from hardwon.model.problems import InvalidInputError
from hardwon.service.access import must_curate, reach_entity
from hardwon.service.fixes import OCCURRENCES_SHOWN, shown
from hardwon.service.gate import admit
from hardwon.service.settling import Settler
from hardwon.store import fixes, occurrences, outcomes, records, versions
from hardwon.store.database import Database
from hardwon.store.entities import StoredEntity

_OUTCOMES_SHOWN = 100


class Items:
    def __init__(self, database: Database, settler: Settler) -> None:
        self._database = database
        self._settler = settler

    def get(self, caller: Caller, named: Named) -> Item:
        """Any entity, with its evidence, versions, outcomes and links."""
        with self._database.read() as connection:
            found = reach_entity(connection, caller, named.id)
            return (self._fix_item if found.entity.entity_type == "fix" else _record_item)(connection, found)

    def edit(self, caller: Caller, sent: ItemEdit) -> Item:
        """Edit a memory, or set its status."""
        must_curate(caller)
        edit = admit(sent)
        if edit.status is None and edit.steps is None:
            raise InvalidInputError("there is nothing to change: give `status` or `steps`")
        with self._database.write(caller.tenant) as connection:
            found = reach_entity(connection, caller, edit.id)
            if found.entity.entity_type != "fix":
                raise InvalidInputError(f"{edit.id!r} is evidence, which can be erased but not edited")
            before = fixes.get(connection, found.pk).authored
            changes: dict[str, object] = {}
            if edit.steps and tuple(edit.steps) != before.steps:
                changes["steps"] = tuple(edit.steps)
            if edit.status and not edit.status == found.status == before.status:
                changes |= {"status": edit.status, "status_at": datetime.now(UTC)}
            if changes:
                self._settler.author(connection, found.pk, before.model_copy(update={**changes, "suggested": False}))
            return self._fix_item(connection, reach_entity(connection, caller, edit.id))

    def _fix_item(self, connection: sa.Connection, found: StoredEntity) -> Item:
        latest = occurrences.latest(connection, found.pk, OCCURRENCES_SHOWN)
        stored = fixes.get(connection, found.pk)
        key = stored.key
        fix = shown(fixes.known(connection, [found.pk])[found.pk], latest)
        rivals = fixes.of_error(connection, Scope(key.tenant, (key.project,)), key.tool, key.signature)
        learned = self._settler.learned_steps(connection, stored)
        history = [
            Version(version=number, status=one.status, steps=list(one.authored.steps or learned), timestamp=one.at)
            for number, one in enumerate(versions.of(connection, found.pk), start=1)
        ]
        return Item(
            **found.entity.model_dump(),
            status=found.status,
            evidence=[
                id for one in latest for id in records.ids_at(connection, one.origin.run, _steps(one.occurrence))
            ],
            versions=history
            or [Version(version=1, status=fix.status, steps=fix.steps, timestamp=found.entity.timestamp)],
            outcomes=outcomes.latest(connection, found.pk, _OUTCOMES_SHOWN),
            links=[id for pk, id in rivals.items() if pk != found.pk],
            fix=fix,
        )


def _record_item(connection: sa.Connection, found: StoredEntity) -> Item:
    [stored] = records.get(connection, [found.pk])
    in_run = occurrences.of_run(connection, stored.run_pk)
    taught = {one.fix_pk for one in in_run if stored.record.source_position in _steps(one.occurrence)}
    links = [fix.id for fix in fixes.known(connection, taught).values()]
    whole = found.entity.model_dump()
    return Item(**whole, status=found.status, evidence=[], versions=[], outcomes=[], links=links, record=stored.record)


def _steps(occurrence: Occurrence) -> set[int]:
    return {occurrence.failed_at, *occurrence.fixed_by, occurrence.confirmed_at}
