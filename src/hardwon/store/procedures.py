"""Procedures as last computed. What they are computed from is in their versions, tasks and outcomes."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.entities import Status
from hardwon.model.procedures import Procedure, ProcedureType
from hardwon.store.columns import among, within
from hardwon.store.tables import aliases, entities, procedures

_BEST_FIRST = entities.c.status, entities.c.confidence.desc(), entities.c.timestamp.desc(), entities.c.pk.desc()


@dataclass(frozen=True)
class StoredProcedure:
    pk: int
    name: str
    procedure: Procedure | None
    """None until it is first settled."""
    invocations: int


def add(connection: sa.Connection, pk: int, tenant: str, project: str, name: str) -> None:
    """Settle it before the transaction ends."""
    unsettled = {"type": "", "invocations": 0}
    connection.execute(procedures.insert().values(entity_pk=pk, tenant=tenant, project=project, name=name, **unsettled))


def rename(connection: sa.Connection, pk: int, name: str) -> None:
    connection.execute(procedures.update().filter_by(entity_pk=pk).values(name=name))


def hand_over_ids(connection: sa.Connection, pk: int, heir: int) -> None:
    """Once it is deleted, its id and its aliases lead to the heir."""
    tenant, id = connection.execute(sa.select(entities.c.tenant, entities.c.id).filter_by(pk=pk)).one()
    connection.execute(aliases.delete().filter_by(tenant=tenant, id=id))
    connection.execute(aliases.update().filter_by(entity_pk=pk).values(entity_pk=heir))
    connection.execute(aliases.insert().values(tenant=tenant, id=id, entity_pk=heir))


def save(connection: sa.Connection, pk: int, procedure: Procedure, invocations: int) -> None:
    computed = {"name": procedure.name, "type": procedure.type, "procedure": procedure, "invocations": invocations}
    connection.execute(procedures.update().filter_by(entity_pk=pk).values(computed))


def get(connection: sa.Connection, pks: Collection[int]) -> dict[int, StoredProcedure]:
    return {one.pk: one for one in _read(connection, _whole().where(among(procedures.c.entity_pk, pks)))} if pks else {}


def named(connection: sa.Connection, scope: Scope, name: str) -> list[StoredProcedure]:
    """One for each project that has it."""
    return _read(connection, _whole().where(within(procedures, scope), procedures.c.name == name))


def names_from(connection: sa.Connection, scope: Scope, stem: str) -> dict[str, int]:
    found = sa.select(procedures.c.name, procedures.c.entity_pk).where(within(procedures, scope))
    return dict(connection.execute(found.where(procedures.c.name.startswith(stem, autoescape=True))).all())


def listed(
    connection: sa.Connection,
    scope: Scope,
    types: Collection[ProcedureType],
    statuses: Collection[Status],
    offset: int,
    limit: int,
) -> list[StoredProcedure]:
    found = _whole().join(entities).where(within(procedures, scope))
    found = found.where(procedures.c.type.in_(types), entities.c.status.in_(statuses))
    return _read(connection, found.order_by(*_BEST_FIRST).offset(offset).limit(limit))


def _whole() -> sa.Select[int, str, Procedure | None, int]:
    return sa.select(procedures.c.entity_pk, procedures.c.name, procedures.c.procedure, procedures.c.invocations)


def _read(connection: sa.Connection, found: sa.Select[int, str, Procedure | None, int]) -> list[StoredProcedure]:
    return [StoredProcedure(*row) for row in connection.execute(found)]
