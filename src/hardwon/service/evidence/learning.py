"""Learn from a run. What it taught before is replaced whole, so doing this twice changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import sqlalchemy as sa

from hardwon import learn
from hardwon.service.decisions.kind import decision_of
from hardwon.service.evidence.open_runs import OpenRun, OpenRuns
from hardwon.service.index.documents import index_entities
from hardwon.service.kinds import Kinds, Reading, RunReader
from hardwon.store import ingests, kept, records, runs, versions
from hardwon.store.database import Database
from hardwon.store.jobs import Job

_RECORDS_AT_ONCE = 1000


class Learner:
    def __init__(self, database: Database, kinds: Kinds, *readers: RunReader) -> None:
        self._database = database
        self._kinds = kinds
        self._readers = [*kinds.learned, *readers]
        self._open_runs = OpenRuns()

    def work_on(self, job: Job, embed_early: Callable[[list[int]], None] | None = None) -> list[int]:
        """Returns the entities to embed. The slow parts run outside any transaction, so that writes go on.

        The records of a long run can be embedded while it is learned.
        """
        with self._database.read() as connection:
            run = runs.get(connection, job.run_pk)
            delivered = ingests.delivered(connection, job.ingest_pk)
            written = _written_by(connection, run, job.ingest_id) if run else []
        if run is None:
            return []
        for start in range(0, len(delivered), _RECORDS_AT_ONCE):
            index_entities(
                self._database, self._kinds, run.tenant, delivered[start : start + _RECORDS_AT_ONCE], run.project
            )
        if embed_early and len(delivered) > _RECORDS_AT_ONCE:
            embed_early(delivered)
        taught = self.learn(run.pk, has_grown=True)
        return [*taught, *written, *delivered]

    def unlearn(self, connection: sa.Connection, run_pk: int) -> None:
        """Some of the run's records were erased in this transaction: work out what it teaches without them."""
        run = runs.revise(connection, run_pk)
        stored, stated = records.of_run(connection, run_pk), ingests.stated_of_run(connection, run_pk)
        reading = replace(_read(run, OpenRun(), stored, *stated), is_erasure=True)
        were_kept = kept.erase_run(connection, run_pk)
        _keep(connection, run, [reader.learn(reading) for reader in self._readers])
        self._kinds.settle(connection, were_kept)

    def learn(self, run_pk: int, *, has_grown: bool = False, as_if_empty: bool = False) -> set[int]:
        """Returns the memories that changed."""
        with self._database.read() as connection:
            run = runs.get(connection, run_pk)
            if run is None or not run.needs_reading(run.revision):
                return set()
            known, new = (OpenRun(), []) if as_if_empty else self._open_runs.take(connection, run)
            stated = (None, None) if as_if_empty else ingests.stated_of_run(connection, run_pk)
        reading = replace(_read(run, known, new, *stated), has_grown=has_grown and not run.is_outdated)
        writes = [reader.learn(reading) for reader in self._readers]
        with self._database.write(run.tenant, run.project) as connection:
            now = runs.get(connection, run_pk)
            if now is None or not now.needs_reading(run.revision):
                return set()
            if now.learner_version > learn.VERSION:
                runs.leave_to_newer_learner(connection, run)
                return set()
            changed = _keep(connection, run, writes) if _is_as_read(now, run) else None
        if changed is None:
            return self.learn(run_pk, as_if_empty=as_if_empty)
        self._open_runs.keep(run, known)
        return changed


def _is_as_read(now: runs.Run, read: runs.Run) -> bool:
    """Its project may have been renamed meanwhile, or another worker may have stored an earlier reading."""
    return (now.project, now.learned_revision) == (read.project, read.learned_revision)


def _keep(connection: sa.Connection, run: runs.Run, writes: Sequence[Callable[[sa.Connection], set[int]]]) -> set[int]:
    runs.mark_learned(connection, run)
    return {pk for write in writes for pk in write(connection)}


def _written_by(connection: sa.Connection, run: runs.Run, ingest_id: str) -> list[int]:
    """The skills and the decision that were stored with the ingest itself."""
    decision = decision_of(connection, run.tenant, run.project, ingest_id)
    return [*versions.stated_in(connection, run.pk), *([decision.pk] if decision else [])]


def _read(
    run: runs.Run, known: OpenRun, new: Sequence[records.StoredRecord], success: bool | None, workflow: str | None
) -> Reading:
    since = known.errors.open_since
    known.add(run, new)
    errors = known.errors.read(steps := known.steps.steps)
    told = run, known.records, known.origins, steps, errors, success, workflow
    return Reading(*told, known.bookmarks, errors_since=since, open_since=known.errors.open_since)
