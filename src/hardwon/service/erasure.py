"""Erase evidence or memory, and all that was derived from it, down to the bytes in the file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import sqlalchemy as sa

from hardwon.model.access import Caller
from hardwon.model.evidence import IngestNamed
from hardwon.model.fields import Named, ProjectNamed
from hardwon.model.problems import NotFoundError
from hardwon.redaction import redact
from hardwon.service.access import must_curate, reach_entity, reach_ingest, read_scope
from hardwon.service.learning import Learner
from hardwon.store import entities, ingests, occurrences, projects, records, runs
from hardwon.store.database import Database


class Eraser:
    def __init__(self, database: Database, learner: Learner) -> None:
        self._database = database
        self._index = database.index
        self._learner = learner

    def erase_ingest(self, caller: Caller, named: IngestNamed) -> None:
        """Erase the records, and work out again without them whatever they taught."""
        with self._erasure(caller) as connection:
            ingest = reach_ingest(connection, caller, named.ingest_id, named.project)
            self._delete(connection, ingests.delete(connection, ingest.pk))
            self._learner.unlearn(connection, ingest.run_pk)
            runs.delete_if_empty(connection, ingest.run_pk)

    def erase_item(self, caller: Caller, named: Named) -> None:
        """Erase a memory or a piece of evidence. An erased fix is not learned again from the same runs."""
        with self._erasure(caller) as connection:
            pk = reach_entity(connection, caller, named.id).pk
            evidence = records.get(connection, [pk])
            occurrences.mark_erased(connection, pk)
            self._delete(connection, [pk])
            for record in evidence:
                self._learner.unlearn(connection, record.run_pk)

    def erase_project(self, caller: Caller, named: ProjectNamed) -> None:
        """Erase all that a project holds."""
        with self._erasure(caller) as connection:
            scope = read_scope(caller, named.project)
            if not projects.exists(connection, scope):
                raise NotFoundError(f"no project is named {redact(named.project)!r}: `mem status` lists them")
            self._index.remove(connection, projects.entity_pks(connection, scope))
            projects.delete(connection, scope)

    def _delete(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        self._index.remove(connection, pks)
        entities.delete(connection, pks)

    @contextmanager
    def _erasure(self, caller: Caller) -> Iterator[sa.Connection]:
        must_curate(caller)
        try:
            with self._database.write(caller.tenant) as connection:
                yield connection
                self._index.scrub(connection)
        except NotFoundError:
            self._database.scrub()  # this may repeat an erasure that was cut off after its commit
            raise
        self._database.scrub()
