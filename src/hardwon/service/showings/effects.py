"""Count what the memory did for agents in a period, list the cases, and take a person's word that one was wrong."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial

import sqlalchemy as sa

from hardwon.guards import stop_of
from hardwon.model.access import Caller, Scope
from hardwon.model.entities import EVIDENCE_TYPES
from hardwon.model.items import Outcome
from hardwon.model.overview import Period
from hardwon.model.problems import NotFoundError
from hardwon.model.showings import STOP, Case, CaseFilter, CaseNamed, Effect
from hardwon.service.access import may_read, must_curate, reach_entity, read_scope
from hardwon.service.cursors import paged
from hardwon.service.kinds import Kinds
from hardwon.store import entities, links, outcomes, repeats, showings, transcripts
from hardwon.store.database import Database

_AFTER_A_CALL = {"fix", "advice", "docs", "unsolved", "note", STOP}
"""Other kinds are shown at a prompt."""
_WRONG_STOP = "its guard stopped a call that it should not have"


class Effects:
    def __init__(self, database: Database, kinds: Kinds) -> None:
        self._database = database
        self._kinds = kinds

    def of(self, caller: Caller, period: Period) -> Effect:
        scope = read_scope(caller, period.project)
        with self._database.read() as connection:
            tallies = showings.tallies(connection, scope, period.start)
            said = [one for one in repeats.since(connection, scope, period.start) if not one.is_wrong]
        return Effect(
            worked=tallies.pop("worked").count,
            repeated=len(said),
            repeated_since_approval=sum(one.was_active for one in said),
            **tallies,
        )

    def cases(self, caller: Caller, wanted: CaseFilter) -> tuple[list[Case], str | None]:
        """A page of them, the latest first, and the next cursor."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            if wanted.figure == "repeated":
                every = repeats.since(connection, scope, wanted.start)
                said, marks = paged(wanted, lambda offset, limit: every[offset : offset + limit])
                return list(_of_repeats(connection, said)), marks["next_cursor"]
            rows, marks = paged(wanted, partial(showings.latest, connection, scope, wanted.start, wanted.figure))
            return [_of_showing(connection, caller, row) for row in rows], marks["next_cursor"]

    def count(self, caller: Caller, wanted: CaseFilter) -> int:
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            if wanted.figure == "repeated":
                return len(repeats.since(connection, scope, wanted.start))
            return showings.count(connection, scope, wanted.start, wanted.figure)

    def is_wrong(self, caller: Caller, named: CaseNamed) -> bool:
        with self._database.read() as connection:
            if named.lesson:
                lesson, record = (reach_entity(connection, caller, id).pk for id in (named.lesson, named.id))
                return record in links.targets_of(connection, lesson, "disputed")
            return bool(_reach(connection, caller, named)["is_wrong"])

    def mark(self, caller: Caller, named: CaseNamed, *, is_wrong: bool) -> str | None:
        """Returns the id of the memory whose standing it changes, if there is one."""
        must_curate(caller)
        with self._database.write(caller.tenant) as connection:
            if named.lesson:
                lesson, record = (reach_entity(connection, caller, id).pk for id in (named.lesson, named.id))
                links.remove(connection, lesson, "disputed", record)
                links.add(connection, lesson, "disputed", [record] * is_wrong)
                return None
            row = _reach(connection, caller, named)
            showings.mark(connection, row["pk"], is_wrong=is_wrong)
            memory = _memory(connection, caller, row)
            if not memory or memory.entity.entity_type in (*EVIDENCE_TYPES, "agent_decision"):
                return None
            if row["kind"] != STOP:
                self._report(connection, memory, f"wrong-{row['id']}", is_wrong=is_wrong)
            elif is_wrong or memory.entity.needs_review == _WRONG_STOP:
                entities.flag(connection, [memory.pk], _WRONG_STOP if is_wrong else None)
            return memory.entity.id

    def _report(self, connection: sa.Connection, memory: entities.StoredEntity, id: str, *, is_wrong: bool) -> None:
        outcomes.remove(connection, memory.pk, id)
        if is_wrong:
            said = {"success": False, "quality": None, "note": "Shown where it was wrong"}
            outcome = Outcome(outcome_id=id, memory_id=memory.entity.id, timestamp=datetime.now(UTC), **said)
            outcomes.add(connection, outcomes.Subject(memory.tenant, memory.entity.project, memory.pk), outcome, "")
        self._kinds.settle(connection, [memory.pk])


def _reach(connection: sa.Connection, caller: Caller, named: CaseNamed) -> sa.RowMapping:
    read_scope(caller, named.project)
    if row := showings.find(connection, caller.tenant, named.project, named.id):
        return row
    raise NotFoundError("there is no such case")


def _memory(connection: sa.Connection, caller: Caller, row: sa.RowMapping) -> entities.StoredEntity | None:
    """It may be another project's."""
    found = entities.get(connection, [row["memory_pk"]])[row["memory_pk"]] if row["memory_pk"] else None
    return found if found and may_read(caller, found.entity.project) else None


def _of_showing(connection: sa.Connection, caller: Caller, row: sa.RowMapping) -> Case:
    own, role = Scope(caller.tenant, (row["project"],)), "tool_result" if row["kind"] in _AFTER_A_CALL else "user"
    memory = _memory(connection, caller, row)
    near = transcripts.around(connection, own, row["run_id"], row["at"], role) if row["run_id"] else iter(())
    if row["kind"] == STOP and memory and (guard := memory.entity.guard):
        near = (place for place in near if stop_of(guard.terms, place[1].command or ""))
    ingest_id, record = next(near, (None, None))
    return Case.model_validate({**row, "memory": memory and memory.entity, "ingest_id": ingest_id, "record": record})


def _of_repeats(connection: sa.Connection, said: Sequence[repeats.Repeat]) -> Iterator[Case]:
    notes = entities.get(connection, {one.note_pk for one in said})
    turns = transcripts.of_keys(connection, {one.record_pk for one in said})
    for repeat in said:
        note, (ingest_id, record) = notes[repeat.note_pk].entity, turns[repeat.record_pk]
        told = {"memory": note, "project": note.project, "ingest_id": ingest_id, "record": record}
        yield Case.model_validate({**repeat._asdict(), **told, "id": record.id, "kind": "repeat"})
