"""The receipts of the forms that were sent lately."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from hardwon.model.submits import Receipt
from hardwon.store.tables import submits

_KEPT = timedelta(days=1)


def find(connection: sa.Connection, tenant: str, key: str) -> Receipt | None:
    found: Receipt | None = connection.scalar(sa.select(submits.c.receipt).filter_by(tenant=tenant, key=key))
    return found


def add(connection: sa.Connection, tenant: str, key: str, receipt: Receipt) -> None:
    now, about = datetime.now(UTC), receipt.undo.id if receipt.undo else receipt.id
    connection.execute(submits.delete().where(submits.c.tenant == tenant, submits.c.at < now - _KEPT))
    connection.execute(submits.insert().values(tenant=tenant, key=key, at=now, about=about, receipt=receipt))


def forget(connection: sa.Connection, tenant: str, about: str | None = None) -> None:
    """Those about one memory, or about any: an undo may hold a guard that came from what was erased."""
    is_meant = submits.c.about == about if about else submits.c.about.is_not(None)
    connection.execute(submits.delete().where(submits.c.tenant == tenant, is_meant))
