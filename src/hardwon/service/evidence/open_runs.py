"""Keep what was read of the latest growing runs, so that a new turn costs its own reading and not the whole run's."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

import sqlalchemy as sa
from cachetools import TTLCache

from hardwon.learn.cases import ErrorReader
from hardwon.learn.steps import StepReader
from hardwon.learn.trust import is_demonstration, lineage_of
from hardwon.model.endings import GAP
from hardwon.model.evidence import Record
from hardwon.model.fixes import Origin
from hardwon.service.kinds import Bookmarks
from hardwon.store import ingests, records
from hardwon.store.records import StoredRecord
from hardwon.store.runs import Run

_KEPT_CHARACTERS = 12_000_000
_RECORD_CHARACTERS = 1000
"""What a record weighs beside its text."""
_KEPT_SECONDS = 3600


@dataclass
class OpenRun:
    records: list[Record] = field(default_factory=list)
    origins: dict[int, Origin] = field(default_factory=dict)
    steps: StepReader = field(default_factory=StepReader)
    errors: ErrorReader = field(default_factory=ErrorReader)
    bookmarks: Bookmarks = field(default_factory=Bookmarks)
    size: int = 0
    stamp: tuple[object, ...] = ()

    def add(self, run: Run, stored: Sequence[StoredRecord]) -> None:
        now = datetime.now(UTC)
        # A success that is dated in the future would outweigh every failure until then.
        new = [one.record.model_copy(update={"timestamp": min(one.record.timestamp or now, now)}) for one in stored]
        self.records += new
        self.steps.add(new)
        self.size += sum(len(one.text) + len(one.command or "") + _RECORD_CHARACTERS for one in new)
        is_shown, lineage = is_demonstration(run.run_id, self.records), lineage_of(run.run_id, self.records)
        origins = {
            (id, source): Origin(run=run.pk, ingest_id=id, source=source, is_demonstration=is_shown, lineage=lineage)
            for id, source in {(one.ingest_id, one.source) for one in stored}
        }
        self.origins |= {one.record.source_position or 0: origins[one.ingest_id, one.source] for one in stored}


class OpenRuns:
    """A run that is not here, or that has changed anywhere but at its end, is read whole."""

    def __init__(self) -> None:
        self._kept: TTLCache[int, OpenRun] = TTLCache(_KEPT_CHARACTERS, _KEPT_SECONDS, getsizeof=lambda one: one.size)
        self._lock = threading.Lock()

    def take(self, connection: sa.Connection, run: Run) -> tuple[OpenRun, list[StoredRecord]]:
        """What this process has read of the run, and the records that have come since."""
        with self._lock:
            known = self._kept.pop(run.pk, None)
        # Each ingest raises the revision by one. So does an erasure, a join, a reindex or redacting again.
        stamp = run.project, run.revision - ingests.count_of_run(connection, run.pk)
        if known and known.stamp == stamp and not run.is_outdated:
            new = records.of_run(connection, run.pk, since=(known.records[-1].source_position or 0) + 1)
            is_appended = len(known.records) + len(new) == records.count_of_run(connection, run.pk)
            if is_appended and not any(one.record.text == GAP for one in new):  # a gap takes back steps before it
                return known, new
        return OpenRun(stamp=stamp), records.of_run(connection, run.pk)

    def keep(self, run: Run, read: OpenRun) -> None:
        """Once what it taught is stored."""
        if run.run_id and 0 < read.size <= _KEPT_CHARACTERS:
            with self._lock:
                self._kept[run.pk] = read
