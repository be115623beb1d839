"""Take in the runs that spans make, and keep count of the spans."""

from collections.abc import Sequence

from hardwon.model import limits
from hardwon.model.access import Caller
from hardwon.model.evidence import Ingest
from hardwon.model.problems import TooLargeError
from hardwon.model.spans import SpanCount, SpanCounts
from hardwon.service.access import may_read, must_contribute, write_project
from hardwon.service.evidence.ingests import Ingests
from hardwon.service.gate import admit
from hardwon.store import former_names, span_counts
from hardwon.store.database import Database


class Spans:
    def __init__(self, database: Database, ingests: Ingests) -> None:
        self._database = database
        self._ingests = ingests

    def submit(self, caller: Caller, runs: Sequence[Ingest], counts: list[SpanCount]) -> None:
        """All or nothing, and on disk when it returns."""
        must_contribute(caller)
        if max(len(runs), len(counts)) > (most := limits.MAX_INGESTS_PER_BATCH):
            raise TooLargeError(f"one export holds at most {most:,} traces and services: send smaller batches")
        if runs:
            self._ingests.submit(caller, runs)
        self.count(caller, SpanCounts(counts=counts))

    def count(self, caller: Caller, sent: SpanCounts) -> None:
        """Add to the status's counts of spans. `mem ingest` calls it for a collector's file, which it reads itself."""
        must_contribute(caller)
        counts = admit(sent).counts
        with self._database.read() as connection:
            names = [one.project and former_names.current(connection, caller.tenant, one.project) for one in counts]
        # A collector also passes on the spans of services that the key has nothing to do with.
        own = [
            (write_project(caller, name), one)
            for name, one in zip(names, counts, strict=True)
            if one.read or may_read(caller, name)
        ]
        with self._database.write(caller.tenant, *(project for project, _ in own)) as connection:
            for project, one in own:
                span_counts.add(connection, caller.tenant, project, one)
