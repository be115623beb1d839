"""Tell what a store holds and how well it serves, at a cost that does not grow with its records."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from hardwon.model.access import Caller
from hardwon.model.entities import Entity
from hardwon.model.fields import Listing
from hardwon.model.fixes import ErrorFilter
from hardwon.model.items import LinkPage
from hardwon.model.overview import Day, Figures, Period, Shelf, Vitals, Waiting
from hardwon.model.search import ResultPage
from hardwon.model.transcripts import RunFilter
from hardwon.recall.embedding import Embedder
from hardwon.service.access import may_read, read_scope
from hardwon.service.cursors import paged
from hardwon.store import catalogue, entities, figures, proposals, sightings, transcripts
from hardwon.store.database import Database
from hardwon.store.search import results

_LISTED = 6


class Overview:
    def __init__(self, database: Database, embedder: Embedder) -> None:
        self._database = database
        self._embedder = embedder

    def tenants(self) -> list[str]:
        """For local mode alone, where a caller may be any of them."""
        with self._database.read() as connection:
            return catalogue.tenants(connection)

    def projects(self, caller: Caller) -> list[str]:
        """Those that hold something, of the ones that the caller may read."""
        with self._database.read() as connection:
            found = catalogue.projects(connection, caller.tenant)
        return [name for name in found if may_read(caller, name)]

    def waiting(self, caller: Caller, project: str | None) -> Waiting:
        scope = read_scope(caller, project)
        with self._database.read() as connection:
            found = catalogue.waiting(connection, scope)
            return found.model_copy(update={"proposed": found.proposed + proposals.count_guards(connection, scope)})

    def figures(self, caller: Caller, period: Period) -> Figures:
        scope, start = read_scope(caller, period.project), period.start
        days = [start.date() + timedelta(days=later) for later in range(period.days)]
        with self._database.read() as connection:
            busy = {one.day: one for one in figures.by_day(connection, scope, start)}
            most_used = figures.most_used(connection, scope, start, _LISTED)
            unsolved = sightings.unsolved_since(connection, scope, start, _LISTED)
        return Figures(days=[busy.get(day) or Day(day=day) for day in days], most_used=most_used, unsolved=unsolved)

    def vitals(self, caller: Caller, project: str | None) -> Vitals:
        scope, model = read_scope(caller, project), self._embedder.status(0)
        with self._database.read() as connection:
            waiting, failed = figures.jobs_unfinished(connection, scope)
            if model.state != "off":
                model = self._embedder.status(self._database.index.vectors.count_owed(connection, model.name, scope))
        return Vitals(waiting=waiting, failed=failed, model=model)

    def shelf(self, caller: Caller, wanted: Shelf) -> ResultPage:
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            pks, marks = paged(wanted, partial(catalogue.newest, connection, scope, wanted.types, wanted.status))
            return ResultPage(results=results.read(connection, dict.fromkeys(pks, 0.0)), **marks)

    def count(self, caller: Caller, wanted: Shelf) -> int:
        with self._database.read() as connection:
            return catalogue.count(connection, read_scope(caller, wanted.project), wanted.types, wanted.status)

    def count_runs(self, caller: Caller, wanted: RunFilter) -> int:
        with self._database.read() as connection:
            return transcripts.count(connection, read_scope(caller, wanted.project), wanted.failed)

    def count_errors(self, caller: Caller, wanted: ErrorFilter) -> int:
        with self._database.read() as connection:
            return sightings.count(connection, read_scope(caller, wanted.project), wanted.solved)

    def titled(self, caller: Caller, project: str, words: str) -> list[Entity]:
        """A few memories whose id is this, or else whose title holds it."""
        with self._database.read() as connection:
            if found := entities.find(connection, caller.tenant, words):
                read_scope(caller, found.entity.project)
                return [found.entity]
            pks = catalogue.titled(connection, read_scope(caller, project), words, _LISTED)
            return [one.entity for one in entities.get(connection, pks).values()]

    def named(self, caller: Caller, ids: Sequence[str], wanted: Listing) -> LinkPage:
        """A page of the entities that an item lists by id, without those that the caller may not read."""
        page, marks = paged(wanted, lambda offset, limit: ids[offset : offset + limit])
        with self._database.read() as connection:
            found: list[Entity] = [one.entity for id in page if (one := entities.find(connection, caller.tenant, id))]
        return LinkPage(links=[one for one in found if may_read(caller, one.project)], **marks)
