"""Find the notes that have guards, and what guards are proposed from and tried on."""

from typing import Literal

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.entities import NOTE_KINDS
from hardwon.model.fixes import Origin
from hardwon.model.guards import PastCommand
from hardwon.model.occurrences import Occurrence
from hardwon.store.columns import within
from hardwon.store.tables import entities, fixes, occurrences, records

_IS_ACTIVE = entities.c.status == "active"


def notes_with(connection: sa.Connection, scope: Scope, field: Literal["guard", "proposed_guard"]) -> list[int]:
    """The active ones. In JSON, a text that holds the field's name has its quotation marks escaped."""
    has_it = sa.type_coerce(entities.c.details, sa.Text).contains(f'"{field}":{{', autoescape=True)
    is_note = entities.c.entity_type.in_(NOTE_KINDS)
    return list(
        connection.scalars(sa.select(entities.c.pk).where(within(entities, scope), is_note, _IS_ACTIVE, has_it))
    )


def latest_corrections(
    connection: sa.Connection, scope: Scope, limit: int
) -> list[tuple[str, str, Origin, Occurrence]]:
    """The occurrences of active fixes in which a command was changed, each with its fix's project and id."""
    is_correction = sa.type_coerce(occurrences.c.occurrence, sa.Text).contains('"kind":"correction"')
    found = sa.select(entities.c.project, entities.c.id, *occurrences.c["run_pk", "origin", "occurrence"])
    found = found.select_from(fixes.join(entities).join(occurrences))
    found = found.where(within(fixes, scope), _IS_ACTIVE, is_correction)
    rows = connection.execute(found.order_by(occurrences.c.at.desc(), occurrences.c.pk).limit(limit))
    return [(project, id, origin.of_run(run), occurrence) for project, id, run, origin, occurrence in rows]


def latest_commands(connection: sa.Connection, scope: Scope, limit: int) -> list[tuple[str | None, PastCommand]]:
    """Each with the name of its tool."""
    found = sa.select(*entities.c["id", "timestamp"], *records.c["tool", "command", "exit_code", "is_error"])
    found = found.join_from(entities, records).where(within(entities, scope), entities.c.entity_type == "record")
    found = found.where(records.c.command.is_not(None), records.c.role == "tool_result")
    rows = connection.execute(found.order_by(entities.c.timestamp.desc(), entities.c.pk.desc()).limit(limit))
    return [
        (tool, PastCommand(id=id, command=command, timestamp=at, failed=bool(code or is_error)))
        for id, at, tool, command, code, is_error in rows
    ]
