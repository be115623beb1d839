"""Read a stored run again, and say which rules gave each verdict."""

import sqlalchemy as sa

from hardwon.learn.explaining import explain
from hardwon.model.access import Caller
from hardwon.model.evidence import IngestNamed
from hardwon.model.explanations import Explanation
from hardwon.model.problems import NotFoundError
from hardwon.redaction import redact
from hardwon.service.access import reach_entity, reach_ingest, read_scope
from hardwon.store import entities, ingests, occurrences, records
from hardwon.store.database import Database

_ERASED = {"verdict": "a fix, since erased", "fix": []}


class Explanations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def explain(self, caller: Caller, named: IngestNamed) -> Explanation:
        """Each failure of an ingest's run, and the rules' verdicts on the steps after it. A fix's id gives its own."""
        with self._database.read() as connection:
            ingest_id, project, only_at = _meant(connection, caller, named)
            ingest = reach_ingest(connection, caller, ingest_id, project)
            stored = records.of_run(connection, ingest.run_pk)
            taught = {one.occurrence.failed_at: one.fix_pk for one in occurrences.of_run(connection, ingest.run_pk)}
            erased = occurrences.erased_positions(connection, ingest.run_pk)
            ids = {pk: one.entity.id for pk, one in entities.get(connection, taught.values()).items()}
        failures = [
            failure.model_copy(
                update=_ERASED if failure.position in erased else {"fix_id": ids.get(taught.get(failure.position, 0))}
            )
            for failure in explain([one.record for one in stored])
            if only_at in (None, failure.position)
        ]
        return Explanation(ingest_id=ingest_id, project=ingest.project, failures=failures)


def _meant(connection: sa.Connection, caller: Caller, named: IngestNamed) -> tuple[str, str | None, int | None]:
    """The ingest and its project, and for a fix the position of the failure that last taught it."""
    is_ingest = ingests.named(connection, read_scope(caller, named.project), named.ingest_id)
    if is_ingest:
        return named.ingest_id, named.project, None
    if not entities.find(connection, caller.tenant, named.ingest_id):
        raise NotFoundError(f"no ingest or fix has the id {redact(named.ingest_id)!r}: `mem fixes` lists the fixes")
    found = reach_entity(connection, caller, named.ingest_id)
    for one in occurrences.latest(connection, found.pk, 1):
        return one.origin.ingest_id, found.entity.project, one.occurrence.failed_at
    raise NotFoundError(f"no run taught a fix with the id {named.ingest_id!r}: give a learned fix's, or an ingest's")
