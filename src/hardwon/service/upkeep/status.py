"""Tell how the store is doing."""

from datetime import UTC, datetime
from importlib.metadata import version

from hardwon.model.access import Caller
from hardwon.model.fields import Nothing
from hardwon.model.status import Backlog, StoreStatus
from hardwon.service.access import read_scope
from hardwon.service.index.vectors import Vectors
from hardwon.service.upkeep import redacting
from hardwon.store import entities, jobs, keys, outdated, runs, span_counts
from hardwon.store.database import Database

_FAILURES_NAMED = 10


class Health:
    def __init__(self, database: Database, vectors: Vectors) -> None:
        self._database = database
        self._vectors = vectors

    def status(self, caller: Caller, _: Nothing | None = None) -> StoreStatus:
        """What the caller's projects hold, and how the queue and the model are doing."""
        scope, model = read_scope(caller, None), self._vectors.status(caller)
        with self._database.read() as connection:
            census = entities.census(connection, scope)
            return StoreStatus(
                version=version("hardwon"),
                projects=sorted({project for project, _, _ in census}),
                runs=runs.count(connection, scope),
                runs_to_relearn=outdated.count_runs(connection, scope),
                needs_redaction=redacting.is_due(connection, caller.tenant),
                records=sum(count for _, entity_type, count in census if entity_type == "record"),
                fixes=sum(count for _, entity_type, count in census if entity_type == "fix"),
                items={kind: sum(n for _, other, n in census if other == kind) for _, kind, _ in sorted(census)},
                jobs=jobs.count(connection, scope),
                failed_ingests=jobs.failed_ingests(connection, scope, _FAILURES_NAMED),
                model=model,
                spans=span_counts.listed(connection, scope),
                keys_required=keys.any_created(connection),
            )

    def backlog(self) -> Backlog:
        """Of all tenants. It raises when the store cannot be read."""
        with self._database.read() as connection:
            depth, oldest = jobs.backlog(connection)
        return Backlog(jobs=depth, age_seconds=(datetime.now(UTC) - oldest).total_seconds() if oldest else 0)
