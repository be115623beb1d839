"""Take runs in, and tell how their jobs stand."""

import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from urllib.parse import quote

import sqlalchemy as sa

from hardwon.learn.stated_skills import stated_skill
from hardwon.model.access import Caller, Scope
from hardwon.model.evidence import Ingest, IngestNamed, IngestStatus, Learned, NextPosition, Record, RunNamed
from hardwon.model.problems import ConflictError, InvalidInputError
from hardwon.model.procedures import WrittenSkill
from hardwon.service.access import must_contribute, reach_ingest, read_scope, write_project
from hardwon.service.decisions.kind import DecisionKind, decision_of
from hardwon.service.evidence.positions import positions_of
from hardwon.service.gate import admit, digest_of
from hardwon.service.procedures.kind import ProcedureKind
from hardwon.service.procedures.writing import write_skill
from hardwon.store import former_names, ingests, jobs, occurrences, records, run_ends, runs, tasks, versions
from hardwon.store.database import Database

_FIRST_PAUSE = 0.005
_LONGEST_PAUSE = 0.25


@dataclass(frozen=True)
class _Admitted:
    """An ingest, with all the work done on it that needs no transaction."""

    ingest: Ingest
    project: str
    ingest_id: str
    digest: str
    record_digests: list[str]
    skills: dict[int, WrittenSkill]
    """By the index of the record that states each."""


class Ingests:
    def __init__(
        self, database: Database, decisions: DecisionKind, procedures: ProcedureKind, on_new_job: Callable[[], None]
    ) -> None:
        self._database = database
        self._decisions = decisions
        self._procedures = procedures
        self._on_new_job = on_new_job

    def submit(self, caller: Caller, batch: Sequence[Ingest]) -> list[IngestStatus]:
        """All or nothing, and on disk when it returns."""
        with self._database.read() as connection:
            names = {
                one: former_names.current(connection, caller.tenant, one) for one in {i.project for i in batch} if one
            }
        admitted = [_admit(caller, ingest, names.get(ingest.project or "")) for ingest in batch]
        with self._database.write(caller.tenant, *(one.project for one in admitted)) as connection:
            admitted = [_as_stored_before(connection, caller.tenant, one) for one in admitted]
            for one in admitted:
                if not _is_retry(connection, caller.tenant, one):
                    self._store(connection, caller, one)
            statuses = [_status(connection, caller, one.ingest_id, one.project) for one in admitted]
        self._on_new_job()
        return statuses

    def status(self, caller: Caller, ingest_id: str, project: str | None) -> IngestStatus:
        with self._database.read() as connection:
            project = project and former_names.current(connection, caller.tenant, project)
            return _status(connection, caller, ingest_id, project)

    def retry(self, caller: Caller, named: IngestNamed) -> IngestStatus:
        """Queue a failed job again. Any other is left as it is."""
        must_contribute(caller)
        with self._database.write(caller.tenant, named.project) as connection:
            ingest = reach_ingest(connection, caller, named.ingest_id, named.project)
            jobs.retry(connection, ingest.pk, datetime.now(UTC))
            status = _status(connection, caller, named.ingest_id, named.project)
        self._on_new_job()
        return status

    def next_position(self, caller: Caller, run: RunNamed) -> NextPosition:
        """Where a growing run goes on. Whoever sends only from there on brings back nothing that was erased."""
        project = write_project(caller, run.project)
        with self._database.read() as connection:
            reached = run_ends.get(connection, caller.tenant, project, run.run_id)
            position, at = run_ends.last_held(connection, caller.tenant, project, run.run_id)
        return NextPosition(next_position=reached, last_position=position, last_timestamp=at)

    def _store(self, connection: sa.Connection, caller: Caller, new: _Admitted) -> None:
        """A decision or a stated skill can be read as soon as the ingest is acknowledged."""
        ingest, scope = new.ingest, Scope(caller.tenant, (new.project,))
        run = runs.find_or_add(connection, caller.tenant, new.project, ingest.run_id)
        added = _add_records(connection, caller, run, new, datetime.now(UTC))
        if ingest.decision:
            self._decisions.add(connection, run, new.ingest_id, ingest.source, ingest.decision)
        is_trusted = caller.rights == "full" and (ingest.source or "").lower().startswith("skill:")
        for index, skill in new.skills.items():
            if index in added:
                write_skill(connection, self._procedures, scope, skill, is_trusted=is_trusted, record_pk=added[index])


def pauses_until(deadline: float) -> Iterator[float]:
    """How long to sleep between looks at a job, which another process may be working on."""
    pause = _FIRST_PAUSE
    while (left := deadline - time.monotonic()) > 0:
        yield min(pause, left)
        pause = min(1.3 * pause, _LONGEST_PAUSE)


def _admit(caller: Caller, sent: Ingest, project: str | None) -> _Admitted:
    project = write_project(caller, project)
    ingest = admit(sent)
    digest = digest_of(ingest, without={"project", "ingest_id"})
    ingest_id = ingest.ingest_id or _own_id(project, digest)
    record_digests = [_identity(record) for record in ingest.records]
    named = ingest.model_copy(update={"ingest_id": ingest_id})
    return _Admitted(named, project, ingest_id, digest, record_digests, dict(_stated_skills(ingest)))


def _own_id(project: str, digest: str) -> str:
    return hashlib.sha256(f"{project}\n{digest}".encode()).hexdigest()


def _as_stored_before(connection: sa.Connection, tenant: str, new: _Admitted) -> _Admitted:
    """One without an id of the caller's may be stored under that which a former name of its project gave it."""
    if new.ingest_id == _own_id(new.project, new.digest):
        for name in former_names.all_of(connection, tenant, new.project)[1:]:
            if ingests.named(connection, Scope(tenant, (new.project,)), id := _own_id(name, new.digest)):
                return replace(new, ingest_id=id)
    return new


def _identity(record: Record) -> str:
    if record.key:
        return hashlib.sha256(f"key\n{record.key}".encode()).hexdigest()[:32]
    return digest_of(record, without={"source_position"})[:32]


def _stated_skills(ingest: Ingest) -> Iterator[tuple[int, WrittenSkill]]:
    for index, record in enumerate(ingest.records):
        try:
            if skill := stated_skill(record):
                yield index, skill
        except InvalidInputError as error:
            raise InvalidInputError(f"records[{index}]: {error}") from None


def _is_retry(connection: sa.Connection, tenant: str, new: _Admitted) -> bool:
    earlier = ingests.named(connection, Scope(tenant, (new.project,)), new.ingest_id)
    if earlier and earlier[0].digest not in (new.digest, ""):  # it is emptied when the store is redacted again
        raise ConflictError(
            f"ingest_id: {new.ingest_id!r} is stored with other content. "
            "Give this a new id, and a shared `run_id` if it continues that run"
        )
    return bool(earlier)


def _add_records(
    connection: sa.Connection, caller: Caller, run: runs.Run, new: _Admitted, now: datetime
) -> dict[int, int]:
    """Returns the keys of those that the run did not hold, by their index."""
    stored = records.places(connection, run.pk)
    positions = positions_of(new.ingest.records, new.record_digests, {at: digest for at, (_, digest) in stored.items()})
    placed = list(map(records.NewRecord, positions, new.record_digests, new.ingest.records))
    for index, record in enumerate(placed):
        if record.position in stored and stored[record.position][1] != record.digest:
            raise ConflictError(
                f"records[{index}]: run {run.run_id!r} has other content at source_position {record.position}. "
                "Leave the position out to go on after the last, or use a new `run_id`"
            )
    firsts: dict[int, int] = {}
    for index, at in enumerate(positions):
        firsts.setdefault(at, index)
    fresh = [index for at, index in firsts.items() if at not in stored]
    added = records.add(connection, run, new.ingest, [placed[index] for index in fresh], now)
    pk = ingests.add(connection, run, new.ingest, new.digest, now, is_contributed=caller.rights != "full")
    ingests.deliver(connection, pk, [*added, *(stored[at][0] for at in firsts if at in stored)])
    runs.revise(connection, run.pk)
    if run.run_id:
        run_ends.advance(connection, run.tenant, run.project, run.run_id, max(positions) + 1)
    jobs.add(connection, pk, now)
    return dict(zip(fresh, added, strict=True))


def _status(connection: sa.Connection, caller: Caller, ingest_id: str, project: str | None) -> IngestStatus:
    ingest = reach_ingest(connection, caller, ingest_id, project)
    url = f"/memory/ingest/{_segment(ingest_id)}"
    if len(ingests.named(connection, read_scope(caller, None), ingest_id)) > 1:
        url += f"?project={quote(ingest.project, safe='')}"
    count = ingests.count_records(connection, ingest.pk)
    decision = None if count else decision_of(connection, caller.tenant, ingest.project, ingest_id)
    return IngestStatus(
        ingest_id=ingest_id,
        job_id=ingest.job_id,
        project=ingest.project,
        status=ingest.status,
        status_url=url,
        records=count,
        learned=_learned(connection, ingest.run_pk) if ingest.status == "done" else Learned(),
        error=ingest.error,
        entity_id=decision.entity.id if decision else None,
    )


def _learned(connection: sa.Connection, run_pk: int) -> Learned:
    skills = tasks.taught(connection, run_pk) | versions.stated_in(connection, run_pk)
    return Learned(fixes=occurrences.count_fixes(connection, run_pk), skills=len(skills))


def _segment(id: str) -> str:
    """A client would resolve `.` and `..` as folders."""
    return quote(id, safe="") if id.strip(".") else id.replace(".", "%2E")
