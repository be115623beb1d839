"""The names that projects had before they were renamed or joined."""

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import within
from hardwon.store.tables import former_names

_OF_TENANT = former_names.c.tenant == sa.bindparam("tenant")
_LEADS_TO = sa.select(former_names.c.project).where(_OF_TENANT, former_names.c.name == sa.bindparam("name"))
_OF = sa.select(former_names.c.name).where(_OF_TENANT, former_names.c.project == sa.bindparam("project"))


def current(connection: sa.Connection, tenant: str, name: str) -> str:
    return connection.scalar(_LEADS_TO, {"tenant": tenant, "name": name}) or name


def all_of(connection: sa.Connection, tenant: str, project: str) -> list[str]:
    """With its present name, which comes first."""
    return [project, *sorted(connection.scalars(_OF, {"tenant": tenant, "project": project}))]


def listed(connection: sa.Connection, scope: Scope) -> list[tuple[str, str]]:
    """Each with its project."""
    found = sa.select(former_names.c.name, former_names.c.project).where(within(former_names, scope))
    return sorted((name, project) for name, project in connection.execute(found))


def add(connection: sa.Connection, tenant: str, name: str, project: str) -> None:
    remove(connection, tenant, name)
    connection.execute(former_names.insert().values(tenant=tenant, name=name, project=project))


def remove(connection: sa.Connection, tenant: str, name: str) -> None:
    connection.execute(former_names.delete().filter_by(tenant=tenant, name=name))
