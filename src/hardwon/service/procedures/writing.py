"""Store the procedures that people write, by id or by name."""

from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.learn.naming import name_for
from hardwon.model.access import Caller, Scope
from hardwon.model.entities import Status
from hardwon.model.procedures import NewProcedure, Procedure, WrittenSkill
from hardwon.service.procedures.kind import ProcedureKind
from hardwon.service.procedures.names import add_procedure, rename
from hardwon.store import procedures, versions
from hardwon.store.versions import StoredVersion

_MOST_STATEMENTS = 50
"""A skill in a system prompt is stated again by every run."""


def write_procedure(
    connection: sa.Connection,
    kind: ProcedureKind,
    caller: Caller,
    project: str,
    new: NewProcedure,
    *,
    verified: bool,
) -> int:
    scope = Scope(caller.tenant, (project,))
    pk = add_procedure(connection, scope, name_for(new.goal), new.id)
    if new.name:
        rename(connection, scope, pk, new.name)
    status: Status = "active" if verified and caller.rights == "full" else "proposed"
    kind.revise(connection, pk, StoredVersion(datetime.now(UTC), status, procedure=new.text_alone(), name=new.name))
    return pk


def write_skill(
    connection: sa.Connection,
    kind: ProcedureKind,
    scope: Scope,
    skill: WrittenSkill,
    *,
    is_trusted: bool,
    record_pk: int | None = None,
) -> int:
    """The same text again changes nothing. An untrusted one never replaces a skill: it is proposed beside it."""
    text = skill.text_alone()
    namesakes = procedures.get(connection, procedures.names_from(connection, scope, skill.name).values())
    known = {one.name: (pk, one.procedure) for pk, one in namesakes.items() if one.procedure}
    pk, current = known.get(skill.name, (None, None))
    if not is_trusted:
        pk, current = next(((pk, one) for pk, one in known.values() if one.text_alone() == text), (None, None))
    is_same = current is not None and current.text_alone() == text
    status: Status = current.status if current and is_same else "proposed"
    if is_trusted and (not is_same or status == "proposed"):
        status = "active"
    pk = pk or add_procedure(connection, scope, skill.name)
    if not (current and is_same and status == current.status) or (
        record_pk and _adds_support(connection, pk, current, is_trusted=is_trusted)
    ):
        kind.revise(connection, pk, StoredVersion(datetime.now(UTC), status, procedure=text, record_pk=record_pk))
    return pk


def _adds_support(connection: sa.Connection, pk: int, current: Procedure, *, is_trusted: bool) -> bool:
    """A record that states a skill again is kept as a version, so that the skill outlives the erasure of another."""
    return (is_trusted or current.status == "proposed") and len(versions.of(connection, pk)) < _MOST_STATEMENTS
