"""How each run fared with the project's commands."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, fields
from functools import lru_cache

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.commands import CommandUse, Purpose, StoredUse
from hardwon.store.columns import within
from hardwon.store.runs import Run
from hardwon.store.tables import command_uses

_REMOVE = command_uses.delete().filter_by(run_pk=sa.bindparam("run_pk"))
_USE = [command_uses.c[field.name] for field in fields(CommandUse)]
_LATEST = (
    sa.select(*command_uses.c["run_pk", "lineage"], *_USE)
    .where(*(command_uses.c[name] == sa.bindparam(name) for name in ("tenant", "project", "purpose")))
    .order_by(command_uses.c.at.desc(), command_uses.c.pk.desc())
    .limit(sa.bindparam("limit"))
)


def replace(connection: sa.Connection, run: Run, lineage: Collection[str], uses: Sequence[CommandUse]) -> None:
    connection.execute(_REMOVE, {"run_pk": run.pk})
    of_run = {"run_pk": run.pk, "tenant": run.tenant, "project": run.project, "lineage": " ".join(lineage)}
    if uses:
        connection.execute(command_uses.insert(), [{**of_run, **asdict(use), "at": use.at} for use in uses])


def projects(connection: sa.Connection, scope: Scope) -> list[str]:
    """Those that have any."""
    return sorted(connection.scalars(_projects(scope)))


def latest(connection: sa.Connection, tenant: str, project: str, purpose: Purpose, limit: int) -> list[StoredUse]:
    rows = connection.execute(_LATEST, {"tenant": tenant, "project": project, "purpose": purpose, "limit": limit})
    return [StoredUse(CommandUse(*use), project, run, tuple(lineage.split())) for run, lineage, *use in rows]


@lru_cache(maxsize=256)
def _projects(scope: Scope) -> sa.Select[str]:
    found = sa.select(command_uses.c.project).where(within(command_uses, scope)).distinct()
    return found.limit(len(scope.projects)) if scope.projects else found
