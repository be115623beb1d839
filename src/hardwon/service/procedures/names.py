"""Give each procedure a name that no other in its project has."""

from datetime import UTC, datetime
from itertools import count

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.entities import Entity
from hardwon.model.problems import ConflictError
from hardwon.store import entities, procedures


def add_procedure(connection: sa.Connection, scope: Scope, name: str, id: str | None = None) -> int:
    """With a number after its name if that is taken. Write or settle it before the transaction ends."""
    [project] = scope.projects or ()
    id = id or entities.new_id("proc")
    blank = Entity(id=id, entity_type="procedure", title="", content="", project=project, timestamp=datetime.now(UTC))
    pk = entities.add(connection, scope.tenant, blank)
    procedures.add(connection, pk, scope.tenant, project, free_name(connection, scope, name, pk))
    return pk


def rename(connection: sa.Connection, scope: Scope, pk: int, name: str) -> None:
    if any(other.pk != pk for other in procedures.named(connection, scope, name)):
        raise ConflictError(f"name: the project has a procedure named {name!r}. Edit that, or choose another name")
    procedures.rename(connection, pk, name)


def free_name(connection: sa.Connection, scope: Scope, stem: str, pk: int) -> str:
    """The one that it has, if that is the stem with or without a number."""
    taken = procedures.names_from(connection, scope, stem)
    own = next((name for name in taken if taken[name] == pk), "")
    if own == stem or own.removeprefix(f"{stem}-").isdigit():
        return own
    return next(name for number in count(1) if (name := stem if number == 1 else f"{stem}-{number}") not in taken)
