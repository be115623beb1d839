"""Keep one entry for each task that a run or a commit tells of."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from hardwon.learn.confidence import confidence
from hardwon.learn.words import shorten
from hardwon.model.access import Scope
from hardwon.model.briefs import Recalled
from hardwon.model.entities import Entity, EntityType
from hardwon.model.items import ItemEdit
from hardwon.model.work import Account, Work
from hardwon.service.index.documents import GIST_LENGTH
from hardwon.service.kinds import Reading
from hardwon.service.work.diagnoses import file_diagnoses
from hardwon.service.work.filing import Filing
from hardwon.service.work.reading import tell_open_tasks
from hardwon.store import diagnoses, entities, ingests, outcomes, records, renames, work
from hardwon.store.entities import StoredEntity
from hardwon.store.search import Document, SearchIndex
from hardwon.work.renames import renamed
from hardwon.work.telling import content_of, merged

_TITLE_LENGTH = 160


class WorkKind:
    types: tuple[EntityType, ...] = ("work",)
    editable: tuple[str, ...] = ("status",)

    def __init__(self, index: SearchIndex) -> None:
        self._index = index

    def keep(self, connection: sa.Connection, tenant: str, project: str, told: Mapping[str, Account]) -> set[int]:
        """Store work that has no run, up to a few thousand at a time. Returns the entries that changed."""
        filing = Filing(connection, tenant, project)
        filing.add(told)
        return self.settle_all(connection, filing.changed)

    def learn(self, reading: Reading) -> Callable[[sa.Connection], set[int]]:
        run, (told, closed) = reading.run, tell_open_tasks(reading)

        def keep(connection: sa.Connection) -> set[int]:
            teaching = ingests.teaching(connection, run.pk) if told else {}
            askers = {key: reading.origins[one.account.positions[0]].ingest_id for key, one in told.items()}
            asked = {key: one for key, one in told.items() if askers[key] in teaching}
            filing = Filing(connection, run.tenant, run.project)
            filing.replace_run(run.pk, {key: one.account for key, one in asked.items()}, closed)
            file_diagnoses(connection, self._index, reading, {key: one.diagnoses for key, one in asked.items()})
            return self.settle_all(connection, filing.changed)

        return keep

    def taught_by(self, connection: sa.Connection, run_pk: int, position: int) -> set[int]:
        told = work.of_run(connection, run_pk)
        return {one.work_pk for one in told if one.work_pk and one.account and position in one.account.positions}

    def renew(self, connection: sa.Connection, pk: int) -> None:
        self.settle(connection, pk)

    def mark_erased(self, connection: sa.Connection, pk: int) -> None:
        diagnoses.drop_unread_of(connection, pk)
        work.mark_erased(connection, pk)

    def settle(self, connection: sa.Connection, pk: int) -> None:
        self.settle_all(connection, [pk])
        if (trials := outcomes.trials(connection, pk)) and (found := entities.get(connection, [pk])):
            trust = confidence(trials, datetime.now(UTC))
            entities.save(connection, pk, found[pk].entity.model_copy(update={"confidence": trust}))

    def edit(self, connection: sa.Connection, found: StoredEntity, edit: ItemEdit) -> None:
        entities.save(connection, found.pk, found.entity.model_copy(update={"status": edit.status}))

    def details(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        cited = []
        for one in work.of_works(connection, [found.pk]):
            if one.run_pk and one.account:
                places = records.places(connection, one.run_pk)
                cited += [places[position][0] for position in one.account.positions if position in places]
        told = work.get(connection, [found.pk])[found.pk]
        return {
            "work": Work(**told.model_dump(include=set(Work.model_fields))),
            "evidence": [one.entity.id for one in entities.get(connection, cited).values()],
        }

    def documents(self, connection: sa.Connection, pks: Collection[int]) -> list[Document]:
        return [_document(pk, told) for pk, told in work.get(connection, pks).items()]

    def recalled(self, connection: sa.Connection, found: Mapping[int, Entity]) -> dict[int, Recalled]:
        return {}  # it is no advice, and has a part of the brief to itself

    def standing_advice(self, connection: sa.Connection, scope: Scope, limit: int) -> list[int]:
        return []

    def settle_all(self, connection: sa.Connection, pks: Collection[int]) -> set[int]:
        """Those that no source tells of any more are deleted. Returns the others."""
        if not pks:
            return set()
        sources: dict[int, tuple[list[Account], list[Account]]] = defaultdict(lambda: ([], []))
        for one in work.of_works(connection, pks):
            if one.work_pk and one.account:
                sources[one.work_pk][one.run_pk is None].append(one.account)
        told = {pk: merged(of_runs, of_commits) for pk, (of_runs, of_commits) in sources.items()}
        if gone := [pk for pk in pks if pk not in told]:
            self._index.remove(connection, gone)
            entities.delete(connection, gone)
        found = entities.get(connection, told)
        told = _as_named_now(connection, told, found.values())
        for pk, stored in found.items():
            title = shorten(told[pk].request, _TITLE_LENGTH)
            shown = {"title": title, "content": content_of(told[pk]), "timestamp": told[pk].timestamp}
            entities.save(connection, pk, stored.entity.model_copy(update=shown))
        work.save(connection, told)
        self._index.add(connection, [_document(pk, one) for pk, one in told.items()])
        return set(told)


def _as_named_now(
    connection: sa.Connection, told: dict[int, Account], found: Iterable[StoredEntity]
) -> dict[int, Account]:
    """The entries are all of one project."""
    if (one := next(iter(found), None)) is None:
        return told
    paths = {path for account in told.values() for path in (*account.files, *account.files_read)}
    moves = renames.leading_from(connection, one.tenant, one.entity.project, paths)
    return {pk: renamed(account, moves) for pk, account in told.items()}


def _document(pk: int, told: Account) -> Document:
    text = "\n".join([told.request, told.follow_ups, told.conclusion, *told.files])
    return Document(pk, "work", None, text, f"{told.request[: GIST_LENGTH // 2]}\n{told.conclusion}"[:GIST_LENGTH])
