"""By which rules each tenant's texts were redacted."""

import sqlalchemy as sa

from hardwon.store.tables import entities, outcomes, redactions

EVERY_TENANT = ""
"""Its row has the rules that were in force while the store was empty."""


def rules_of(connection: sa.Connection, tenant: str) -> str | None:
    found = sa.select(redactions.c.rules).where(redactions.c.tenant.in_([tenant, EVERY_TENANT]))
    rules: str | None = connection.scalar(found.order_by(sa.func.length(redactions.c.tenant).desc()).limit(1))
    return rules


def record(connection: sa.Connection, tenant: str, rules: str) -> None:
    connection.execute(redactions.delete().filter_by(tenant=tenant))
    connection.execute(redactions.insert().values(tenant=tenant, rules=rules))


def holds_anything(connection: sa.Connection, tenant: str) -> bool:
    held = (sa.select(table.c.pk).filter_by(**{"tenant": tenant} if tenant else {}) for table in (entities, outcomes))
    return any(connection.scalar(rows.limit(1)) is not None for rows in held)
