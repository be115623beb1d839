"""The rules in a repository's instruction files."""

from collections.abc import Sequence

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.lessons import WrittenRule
from hardwon.store.columns import within
from hardwon.store.tables import instructions


def of(connection: sa.Connection, scope: Scope) -> list[WrittenRule]:
    found = sa.select(*instructions.c["path", "rule"]).where(within(instructions, scope)).order_by(instructions.c.pk)
    return [WrittenRule(*row) for row in connection.execute(found)]


def replace(connection: sa.Connection, tenant: str, project: str, rules: Sequence[WrittenRule]) -> None:
    connection.execute(instructions.delete().filter_by(tenant=tenant, project=project))
    if rules:
        connection.execute(
            instructions.insert().values(tenant=tenant, project=project), [one._asdict() for one in rules]
        )
