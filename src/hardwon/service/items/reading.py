"""Read any entity in full."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from hardwon.model.access import Caller, Scope
from hardwon.model.fields import Named
from hardwon.model.items import Item, PartsOf, Version, VersionPage
from hardwon.model.lessons import Occurrence
from hardwon.model.procedures import procedure_content, step_line
from hardwon.service.access import reach_entity
from hardwon.service.cursors import paged
from hardwon.service.fixes.use_cases import OCCURRENCES_SHOWN, shown
from hardwon.service.kinds import Kinds
from hardwon.service.procedures.use_cases import procedure_at, reach_procedure
from hardwon.store import entities, fixes, links, occurrences, outcomes, records, tasks, versions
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
        own = self._own_parts(connection, found)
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

    def _own_parts(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        match found.entity.entity_type:
            case "fix":
                return self._of_fix(connection, found)
            case "procedure":
                return self._of_procedure(connection, found)
            case "record":
                return _of_record(connection, found)
        history = [
            Version(
                version=number, status=one.status, timestamp=one.at, content=f"{one.note.title}\n{one.note.content}"
            )
            for number, one in enumerate(versions.of(connection, found.pk), start=1)
            if one.note
        ]
        return {"versions": history}

    def _of_fix(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        latest, stored = occurrences.latest(connection, found.pk, OCCURRENCES_SHOWN), fixes.get(connection, found.pk)
        key, learned = stored.key, self._kinds.fixes.learned_steps(connection, stored)
        rivals = fixes.of_error(connection, Scope(key.tenant, (key.project,)), key.tool, key.signature)
        history = []
        for number, one in _history(connection, found):
            steps = list((one.authored and one.authored.steps) or learned)
            history += [
                Version(version=number, status=one.status, timestamp=one.at, content="\n".join(steps), steps=steps)
            ]
        return {
            "fix": shown(fixes.known(connection, [found.pk])[found.pk], latest),
            "evidence": [
                id for one in latest for id in records.ids_at(connection, one.origin.run, _steps(one.occurrence))
            ],
            "versions": history,
            "links": [id for pk, id in rivals.items() if pk != found.pk],
        }

    def _of_procedure(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        latest = tasks.latest_successes(connection, found.pk, OCCURRENCES_SHOWN)
        history = [
            Version(
                version=number,
                status=one.status,
                timestamp=one.at,
                content=procedure_content(text) if text else "",
                steps=[step_line(step) for step in text.steps] if text else [],
                procedure=text,
            )
            for number, (one, text) in enumerate(self._kinds.procedures.history(connection, found.pk), start=1)
        ]
        return {
            "procedure": procedure_at(connection, found.pk),
            "evidence": [id for one in latest for id in records.ids_at(connection, one.origin.run, one.task.positions)],
            "versions": history,
        }


def _history(connection: sa.Connection, found: StoredEntity) -> Iterator[tuple[int, versions.StoredVersion]]:
    as_learned = versions.StoredVersion(found.entity.timestamp, found.entity.status)
    return enumerate(versions.of(connection, found.pk) or [as_learned], start=1)


def _of_record(connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
    [stored] = records.get(connection, [found.pk])
    position = stored.record.source_position
    taught = {one.fix_pk for one in occurrences.of_run(connection, stored.run_pk) if position in _steps(one.occurrence)}
    taught |= {one.procedure_pk for one in tasks.of_run(connection, stored.run_pk) if position in one.task.positions}
    return {"record": stored.record, "links": [one.entity.id for one in entities.get(connection, taught).values()]}


def _steps(occurrence: Occurrence) -> set[int]:
    return {occurrence.failed_at, *occurrence.fixed_by, occurrence.confirmed_at}
