"""Erase evidence or memory, and all that was derived from it, down to the bytes in the file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import sqlalchemy as sa

from hardwon.model.access import Caller, Scope
from hardwon.model.evidence import IngestNamed
from hardwon.model.fields import Named, ProjectNamed
from hardwon.model.items import Loss
from hardwon.model.problems import NotFoundError
from hardwon.redaction import redact
from hardwon.service.access import must_curate, reach_entity, reach_ingest, read_scope
from hardwon.service.chat.messages import flag_what_rests_on, reread_thread
from hardwon.service.curation import was_worked_on
from hardwon.service.decisions.kind import decision_of
from hardwon.service.evidence.learning import Learner
from hardwon.service.kinds import Kinds, LearnedKind
from hardwon.service.procedures.use_cases import reach_procedure
from hardwon.store import catalogue, entities, ingests, projects, records, runs, submits, transcripts, versions
from hardwon.store.database import Database


class Eraser:
    def __init__(self, database: Database, learner: Learner, kinds: Kinds) -> None:
        self._kinds = kinds
        self._database = database
        self._index = database.index
        self._learner = learner

    def erase_ingest(self, caller: Caller, named: IngestNamed) -> None:
        """Erase the records, and work out again without them whatever they taught."""
        with self._erasure(caller) as connection:
            self._erase_ingests(connection, caller, [reach_ingest(connection, caller, named.ingest_id, named.project)])

    def erase_run(self, caller: Caller, named: IngestNamed) -> None:
        """Erase every ingest of an ingest's run."""
        with self._erasure(caller) as connection:
            self._erase_ingests(connection, caller, _parts(connection, caller, named))

    def losses(self, caller: Caller, named: IngestNamed | Named) -> list[Loss]:
        """The memories that would go with a run or an item. The erasure is tried, and taken back."""
        must_curate(caller)
        with self._database.write(caller.tenant) as connection:
            if isinstance(named, IngestNamed):
                parts = _parts(connection, caller, named)
                project, own, erase = parts[0].project, 0, partial(self._erase_ingests, connection, caller, parts)
            else:
                found = reach_entity(connection, caller, named.id)
                project, own, erase = found.entity.project, found.pk, partial(self._erase_item, connection, found)
            before = catalogue.memories(connection, Scope(caller.tenant, (project,))) - {own}
            with connection.begin_nested() as trial:
                erase()
                gone = before - entities.types(connection, before).keys()
                trial.rollback()
            return [
                Loss(memory=one.entity, is_curated=was_worked_on(connection, pk))
                for pk, one in entities.get(connection, gone).items()
            ]

    def erase_item(self, caller: Caller, named: Named) -> None:
        """Erase a memory or a piece of evidence. An erased memory is not learned again from the same runs."""
        with self._erasure(caller) as connection:
            self._erase_item(connection, reach_entity(connection, caller, named.id))

    def erase_procedure(self, caller: Caller, named: Named) -> None:
        """Erase a procedure, with its versions and executions."""
        with self._database.read() as connection:
            reach_procedure(connection, caller, named.id)
        self.erase_item(caller, named)

    def erase_project(self, caller: Caller, named: ProjectNamed) -> None:
        """Erase all that a project holds."""
        with self._erasure(caller) as connection:
            scope = read_scope(caller, named.project)
            if not projects.exists(connection, scope):
                raise NotFoundError(f"no project is named {redact(named.project)!r}: `mem status` lists them")
            self._index.remove(connection, projects.entity_pks(connection, scope))
            projects.delete(connection, scope)
            submits.forget(connection, caller.tenant)

    def _erase_ingests(self, connection: sa.Connection, caller: Caller, parts: Sequence[ingests.StoredIngest]) -> None:
        """They are of one run."""
        own = []
        for ingest in parts:
            decision = decision_of(connection, caller.tenant, ingest.project, ingest.ingest_id)
            own += [*ingests.delete(connection, ingest.pk), *([decision.pk] if decision else [])]
        self._delete_from_run(connection, parts[0].run_pk, own)
        runs.delete_if_empty(connection, parts[0].run_pk)
        submits.forget(connection, caller.tenant)

    def _erase_item(self, connection: sa.Connection, found: entities.StoredEntity) -> None:
        kind = self._kinds.of(found)
        submits.forget(connection, found.tenant, found.entity.id if kind else None)
        if found.entity.entity_type == "record":
            self._delete_from_run(connection, records.get(connection, [found.pk])[0].run_pk, [found.pk])
            return
        if isinstance(kind, LearnedKind):
            kind.mark_erased(connection, found.pk)
        self._delete(connection, [found.pk])
        if found.part_of and found.entity.entity_type == "message":
            reread_thread(connection, found.tenant, found.part_of)

    def _delete_from_run(self, connection: sa.Connection, run_pk: int, pks: Sequence[int]) -> None:
        stated = versions.stated_in(connection, run_pk)
        self._delete(connection, pks)
        self._kinds.settle(connection, stated)
        self._learner.unlearn(connection, run_pk)

    def _delete(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        flag_what_rests_on(connection, pks, "erased")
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


def _parts(connection: sa.Connection, caller: Caller, named: IngestNamed) -> list[ingests.StoredIngest]:
    one = reach_ingest(connection, caller, named.ingest_id, named.project)
    return [reach_ingest(connection, caller, id, one.project) for id in transcripts.parts(connection, one.run_pk)]
