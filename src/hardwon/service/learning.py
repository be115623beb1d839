"""Learn from a run. What it taught before is replaced whole, so doing this twice changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.learn import read_run
from hardwon.model.access import Scope
from hardwon.model.fixes import Origin
from hardwon.model.lessons import Lessons
from hardwon.service.documents import index_entities
from hardwon.service.filing import Filing
from hardwon.service.indexing import Indexer
from hardwon.service.settling import Settler
from hardwon.store import fixes, ingests, misses, records, runs, sightings
from hardwon.store.database import Database
from hardwon.store.jobs import Job

_RECORDS_AT_ONCE = 1000


@dataclass(frozen=True)
class _Reading:
    run: runs.Run
    lessons: Lessons
    origins: dict[int, Origin]
    """Of the record at each position."""


class Learner:
    def __init__(self, database: Database, indexer: Indexer, settler: Settler) -> None:
        self._database = database
        self._indexer = indexer
        self._settler = settler

    def work_on(self, job: Job) -> None:
        """The slow parts run outside any transaction, so that writes go on meanwhile."""
        with self._database.read() as connection:
            run = runs.get(connection, job.run_pk)
            delivered = ingests.delivered(connection, job.ingest_pk)
        if run is None:
            return
        for start in range(0, len(delivered), _RECORDS_AT_ONCE):
            index_entities(self._database, run.tenant, delivered[start : start + _RECORDS_AT_ONCE])
        taught = self.learn(run.pk)
        self._indexer.embed([*taught, *delivered])

    def unlearn(self, connection: sa.Connection, run_pk: int) -> None:
        """Some of the run's records were erased in this transaction: work out what it teaches without them."""
        reading = _read(runs.revise(connection, run_pk), records.of_run(connection, run_pk))
        self._keep(connection, reading, is_erasure=True)

    def learn(self, run_pk: int) -> set[int]:
        """Returns the memories that changed."""
        with self._database.read() as connection:
            run = runs.get(connection, run_pk)
            if run is None or run.learned_revision == run.revision:
                return set()
            stored = records.of_run(connection, run_pk)
        reading = _read(run, stored)
        with self._database.write(run.tenant) as connection:
            return self._keep(connection, reading, is_erasure=False)

    def _keep(self, connection: sa.Connection, reading: _Reading, *, is_erasure: bool) -> set[int]:
        """Returns the fixes that changed."""
        run, lessons, origins = reading.run, reading.lessons, reading.origins
        if not runs.mark_learned(connection, run):
            return set()
        sightings.replace(connection, run, lessons.sightings)
        found = [(origins[occurrence.confirmed_at], occurrence) for occurrence in lessons.occurrences]
        changed = Filing(connection, run, is_erasure=is_erasure).replace(found)
        project = Scope(run.tenant, (run.project,))
        for tool, signature in misses.replace(connection, run, [(origins[m.position], m) for m in lessons.misses]):
            changed.update(fixes.of_error(connection, project, tool, signature))
        for pk in sorted(changed):
            self._settler.settle(connection, pk)
        return changed


def _read(run: runs.Run, stored: Sequence[records.StoredRecord]) -> _Reading:
    now = datetime.now(UTC)
    # A success that is dated in the future would outweigh every failure until then.
    dated = [one.record.model_copy(update={"timestamp": min(one.record.timestamp or now, now)}) for one in stored]
    origins = {
        one.record.source_position or 0: Origin(run=run.pk, ingest_id=one.ingest_id, source=one.source)
        for one in stored
        if one.record.role == "tool_result"
    }
    return _Reading(run, read_run(dated), origins)
