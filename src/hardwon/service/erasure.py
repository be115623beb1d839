"""Erase evidence or memory, and all that was derived from it, down to the bytes in the file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import sqlalchemy as sa

from hardwon.model.access import Caller
from hardwon.model.problems import NotFoundError
from hardwon.service.access import must_curate, reach_entity, reach_ingest
from hardwon.service.learning import Learner
from hardwon.store import entities, ingests, occurrences, records, runs
from hardwon.store.database import Database
from hardwon.store.search import SearchIndex


class Eraser:
    def __init__(self, database: Database, index: SearchIndex, learner: Learner) -> None:
        self._database = database
        self._index = index
        self._learner = learner

    def erase_ingest(self, caller: Caller, ingest_id: str, project: str | None) -> None:
        with self._erasure(caller) as connection:
            ingest = reach_ingest(connection, caller, ingest_id, project)
            self._delete(connection, ingests.delete(connection, ingest.pk))
            self._learner.unlearn(connection, ingest.run_pk)
            runs.delete_if_empty(connection, ingest.run_pk)

    def erase_item(self, caller: Caller, id: str) -> None:
        """An erased fix is not learned again from the same runs. A new run can teach it."""
        with self._erasure(caller) as connection:
            pk = reach_entity(connection, caller, id).pk
            evidence = records.get(connection, [pk])
            occurrences.mark_erased(connection, pk)
            self._delete(connection, [pk])
            for record in evidence:
                self._learner.unlearn(connection, record.run_pk)

    def _delete(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        self._index.remove(connection, pks)
        entities.delete(connection, pks)

    @contextmanager
    def _erasure(self, caller: Caller) -> Iterator[sa.Connection]:
        must_curate(caller)
        try:
            with self._database.write() as connection:
                yield connection
                self._index.scrub(connection)
        except NotFoundError:
            self._database.scrub()  # this may repeat an erasure that was cut off after its commit
            raise
        self._database.scrub()
