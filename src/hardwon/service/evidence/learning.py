"""Learn from a run. What it taught before is replaced whole, so doing this twice changes nothing."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon import learn
from hardwon.learn import read_run
from hardwon.learn.trust import is_demonstration, lineage_of
from hardwon.model.fixes import Origin
from hardwon.service.decisions.kind import decision_of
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

    def work_on(self, job: Job) -> list[int]:
        """Returns the entities to embed. The slow parts run outside any transaction, so that writes go on."""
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
        taught = self.learn(run.pk)
        return [*taught, *written, *delivered]

    def unlearn(self, connection: sa.Connection, run_pk: int) -> None:
        """Some of the run's records were erased in this transaction: work out what it teaches without them."""
        run = runs.revise(connection, run_pk)
        stored, stated = records.of_run(connection, run_pk), ingests.stated_of_run(connection, run_pk)
        reading = _read(run, stored, *stated, is_erasure=True)
        were_kept = kept.erase_run(connection, run_pk)
        _keep(connection, run, [reader.learn(reading) for reader in self._readers])
        self._kinds.settle(connection, were_kept)

    def learn(self, run_pk: int, *, as_if_empty: bool = False) -> set[int]:
        """Returns the memories that changed."""
        with self._database.read() as connection:
            run = runs.get(connection, run_pk)
            if run is None or not run.needs_reading(run.revision):
                return set()
            stored, stated = records.of_run(connection, run_pk), ingests.stated_of_run(connection, run_pk)
        reading = _read(run, [], None, None) if as_if_empty else _read(run, stored, *stated)
        writes = [reader.learn(reading) for reader in self._readers]
        with self._database.write(run.tenant, run.project) as connection:
            now = runs.get(connection, run_pk)
            if now is None or not now.needs_reading(run.revision):
                return set()
            if now.learner_version > learn.VERSION:
                runs.leave_to_newer_learner(connection, run)
                return set()
            if now.project == run.project:
                return _keep(connection, run, writes)
        return self.learn(run_pk, as_if_empty=as_if_empty)  # its project was renamed meanwhile


def _keep(connection: sa.Connection, run: runs.Run, writes: Sequence[Callable[[sa.Connection], set[int]]]) -> set[int]:
    runs.mark_learned(connection, run)
    return {pk for write in writes for pk in write(connection)}


def _written_by(connection: sa.Connection, run: runs.Run, ingest_id: str) -> list[int]:
    """The skills and the decision that were stored with the ingest itself."""
    decision = decision_of(connection, run.tenant, run.project, ingest_id)
    return [*versions.stated_in(connection, run.pk), *([decision.pk] if decision else [])]


def _read(
    run: runs.Run,
    stored: Sequence[records.StoredRecord],
    success: bool | None,
    workflow: str | None,
    *,
    is_erasure: bool = False,
) -> Reading:
    now = datetime.now(UTC)
    # A success that is dated in the future would outweigh every failure until then.
    dated = [one.record.model_copy(update={"timestamp": min(one.record.timestamp or now, now)}) for one in stored]
    is_shown, lineage = is_demonstration(run.run_id, dated), lineage_of(run.run_id, dated)
    origins = {
        one.record.source_position or 0: Origin(
            run=run.pk, ingest_id=one.ingest_id, source=one.source, is_demonstration=is_shown, lineage=lineage
        )
        for one in stored
    }
    return Reading(run, dated, origins, read_run(dated), success, workflow, is_erasure)
