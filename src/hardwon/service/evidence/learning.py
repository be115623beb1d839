"""Learn from a run. What it taught before is replaced whole, so doing this twice changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.learn import read_run
from hardwon.learn.skills import read_tasks
from hardwon.learn.trust import is_demonstration, lineage_of
from hardwon.learn.workflows import read_workflow
from hardwon.model.access import Scope
from hardwon.model.fixes import Origin
from hardwon.model.lessons import Lessons
from hardwon.model.tasks import Task
from hardwon.service.decisions.kind import decision_of
from hardwon.service.fixes.occurrences import RunOccurrences
from hardwon.service.index.documents import index_entities
from hardwon.service.kinds import Kinds
from hardwon.service.procedures.tasks import file_tasks
from hardwon.store import fixes, ingests, misses, records, runs, sightings, versions
from hardwon.store.database import Database
from hardwon.store.jobs import Job

_RECORDS_AT_ONCE = 1000


@dataclass(frozen=True)
class _Reading:
    run: runs.Run
    lessons: Lessons
    tasks: list[Task]
    origins: dict[int, Origin]
    """Of the record at each position."""


class Learner:
    def __init__(self, database: Database, kinds: Kinds) -> None:
        self._database = database
        self._kinds = kinds

    def work_on(self, job: Job) -> list[int]:
        """Returns the entities to embed. The slow parts run outside any transaction, so that writes go on."""
        with self._database.read() as connection:
            run = runs.get(connection, job.run_pk)
            delivered = ingests.delivered(connection, job.ingest_pk)
            written = _written_by(connection, run, job.ingest_id) if run else []
        if run is None:
            return []
        for start in range(0, len(delivered), _RECORDS_AT_ONCE):
            index_entities(self._database, run.tenant, delivered[start : start + _RECORDS_AT_ONCE])
        taught = self.learn(run.pk)
        return [*taught, *written, *delivered]

    def unlearn(self, connection: sa.Connection, run_pk: int) -> None:
        """Some of the run's records were erased in this transaction: work out what it teaches without them."""
        reading = _read(
            runs.revise(connection, run_pk),
            records.of_run(connection, run_pk),
            *ingests.stated_of_run(connection, run_pk),
        )
        self._keep(connection, reading, is_erasure=True)

    def learn(self, run_pk: int) -> set[int]:
        """Returns the memories that changed."""
        with self._database.read() as connection:
            run = runs.get(connection, run_pk)
            if run is None or run.learned_revision == run.revision:
                return set()
            stored, stated = records.of_run(connection, run_pk), ingests.stated_of_run(connection, run_pk)
        reading = _read(run, stored, *stated)
        with self._database.write(run.tenant) as connection:
            return self._keep(connection, reading, is_erasure=False)

    def _keep(self, connection: sa.Connection, reading: _Reading, *, is_erasure: bool) -> set[int]:
        """Returns the memories that changed."""
        run, lessons, origins = reading.run, reading.lessons, reading.origins
        if not runs.mark_learned(connection, run):
            return set()
        sightings.replace(connection, run, lessons.sightings)
        found = [(origins[occurrence.confirmed_at], occurrence) for occurrence in lessons.occurrences]
        changed = RunOccurrences(connection, run, is_erasure=is_erasure).replace(found)
        project = Scope(run.tenant, (run.project,))
        for tool, signature in misses.replace(connection, run, [(origins[m.position], m) for m in lessons.misses]):
            changed.update(fixes.of_error(connection, project, tool, signature))
        for pk in sorted(changed):
            self._kinds.fixes.settle(connection, pk)
        done = [(origins[task.ended_at], task) for task in reading.tasks]
        skills = file_tasks(connection, self._kinds.procedures, run, done)
        for pk in sorted(skills):
            self._kinds.procedures.settle(connection, pk)
        return changed | skills


def _written_by(connection: sa.Connection, run: runs.Run, ingest_id: str) -> list[int]:
    """The skills and the decision that were stored with the ingest itself."""
    decision = decision_of(connection, run.tenant, run.project, ingest_id)
    return [*versions.stated_in(connection, run.pk), *([decision.pk] if decision else [])]


def _read(
    run: runs.Run, stored: Sequence[records.StoredRecord], success: bool | None, workflow: str | None
) -> _Reading:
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
    lessons = read_run(dated)
    tasks = read_workflow(workflow, dated, lessons, success) if workflow else read_tasks(dated, lessons, success)
    return _Reading(run, lessons, tasks, origins)
