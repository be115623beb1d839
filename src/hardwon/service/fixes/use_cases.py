"""List fixes and errors, and store the fixes that people write."""

from collections import defaultdict
from datetime import UTC, datetime
from functools import partial

import sqlalchemy as sa

from hardwon.learn import read_symptom, tool_name, written_remedy
from hardwon.model.access import Caller
from hardwon.model.fixes import (
    Authored,
    ErrorFilter,
    ErrorPage,
    Fix,
    FixFilter,
    FixKey,
    FixPage,
    WrittenFix,
)
from hardwon.model.problems import InvalidInputError
from hardwon.service.access import reach_ingest, read_scope, write_project
from hardwon.service.cursors import paged, read_offset, write_cursor
from hardwon.service.fixes.kind import FixKind
from hardwon.service.fixes.views import shown
from hardwon.service.gate import admit
from hardwon.service.index.vectors import Vectors
from hardwon.service.kinds import EVIDENCE_SHOWN
from hardwon.service.retries import write_once
from hardwon.store import fixes, ingests, occurrences, sightings
from hardwon.store.database import Database


class Fixes:
    def __init__(self, database: Database, fix_kind: FixKind, vectors: Vectors) -> None:
        self._database = database
        self._fix_kind = fix_kind
        self._vectors = vectors

    def list(self, caller: Caller, wanted: FixFilter) -> FixPage:
        """Fixes, the active and best proved first."""
        scope, start = read_scope(caller, wanted.project), read_offset(wanted.cursor)
        with self._database.read() as connection:
            of_run = _taught_by(connection, caller, wanted.ingest_id, wanted.project) if wanted.ingest_id else None
            found = fixes.listed(
                connection,
                scope,
                tool=tool_name(wanted.tool or "") or None,
                status=wanted.status,
                pks=of_run,
                offset=start,
                limit=wanted.limit + 1,
            )
            page = [
                shown(fix, of_run[pk] if of_run else occurrences.latest(connection, pk, EVIDENCE_SHOWN))
                for pk, fix in [*found.items()][: wanted.limit]
            ]
        next_cursor = write_cursor(start + wanted.limit) if len(found) > wanted.limit else None
        return FixPage(fixes=page, count=len(page), next_cursor=next_cursor)

    def errors(self, caller: Caller, wanted: ErrorFilter) -> ErrorPage:
        """The errors that runs met, most frequent first."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            found, marks = paged(wanted, partial(sightings.commonest, connection, scope, wanted.solved))
        return ErrorPage(errors=found, **marks)

    def write(self, caller: Caller, sent: WrittenFix) -> Fix:
        """Store a fix that a person wrote. From a contribute-only key it is a proposal."""
        project, written = write_project(caller, sent.project), admit(sent)
        with self._database.write(caller.tenant, project, written.id) as connection:
            write = partial(write_fix, connection, self._fix_kind, caller, project, written)
            pk = write_once(connection, caller.tenant, project, written.id, written, write)
            fix = shown(fixes.known(connection, [pk])[pk], occurrences.latest(connection, pk, EVIDENCE_SHOWN))
        self._vectors.embed([pk])
        return fix


def write_fix(
    connection: sa.Connection,
    fix_kind: FixKind,
    caller: Caller,
    project: str,
    written: WrittenFix,
    verified: bool = True,
    citation: str | None = None,
) -> int:
    """One that is known already stays one fix."""
    symptom, now = read_symptom(written.error, written.command, written.tool), datetime.now(UTC)
    if not symptom.error and (written.error.strip() or not symptom.command):  # a command may fail in silence
        raise InvalidInputError("error: no line of it states an error; give the message that the tool prints")
    remedy = written_remedy(written.steps, symptom)
    key = FixKey(tenant=caller.tenant, project=project, tool=symptom.tool, signature=symptom.signature, remedy=remedy)
    known = fixes.find(connection, key) or (None if key.tool else fixes.find_of_any_tool(connection, key))
    is_trusted = verified and caller.rights == "full"
    pk = known or fixes.add(connection, key, now, written.id)
    authored = Authored(
        symptom=symptom,
        steps=tuple(written.steps),
        status="active" if is_trusted else "proposed",
        status_at=now,
        citation=citation,
        suggested=not is_trusted,
    )
    earlier = fixes.get(connection, pk)
    is_repeat = earlier.authored.steps == authored.steps and earlier.standing and earlier.standing.status == "active"
    adds_citation = citation and not earlier.authored.citation
    if not known or (is_trusted and (adds_citation or not is_repeat)):
        fix_kind.author(connection, pk, authored)
    return pk


def _taught_by(
    connection: sa.Connection, caller: Caller, ingest_id: str, project: str | None
) -> dict[int, list[occurrences.StoredOccurrence]]:
    """The occurrences in an ingest's run, by fix."""
    by_fix = defaultdict(list)
    if ingests.named(connection, read_scope(caller, project), ingest_id):
        for one in occurrences.of_run(connection, reach_ingest(connection, caller, ingest_id, project).run_pk):
            by_fix[one.fix_pk].append(one)
    return by_fix
