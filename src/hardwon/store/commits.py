"""The commits that a project has been sent. What they tell is in `accounts`."""

from collections.abc import Collection, Mapping, Sequence

import sqlalchemy as sa

from hardwon.model.commits import Commit
from hardwon.store.tables import commits

_AFTER_ANY_DIGIT = "g"


def held(connection: sa.Connection, tenant: str, project: str, hashes: Collection[str]) -> set[str]:
    found = sa.select(commits.c.hash).filter_by(tenant=tenant, project=project).where(commits.c.hash.in_(hashes))
    return set(connection.scalars(found))


def add(connection: sa.Connection, tenant: str, project: str, new: Sequence[Commit], keys: Mapping[str, str]) -> None:
    """`keys` has the key of each hash's account."""
    place = {"tenant": tenant, "project": project}
    rows = [{**place, "hash": one.hash, "key": keys.get(one.hash), "reverts": one.reverts} for one in new]
    connection.execute(commits.insert(), rows)


def reversals(connection: sa.Connection, tenant: str, project: str) -> Sequence[tuple[str, str]]:
    """Each commit that reverts a known one, and that one: by the key of its account, or else by its hash."""
    undoing, undone = commits.alias("undoing"), commits.alias("undone")
    is_meant = sa.and_(
        undone.c.tenant == undoing.c.tenant,
        undone.c.project == undoing.c.project,
        undone.c.hash.between(undoing.c.reverts, undoing.c.reverts + _AFTER_ANY_DIGIT),
    )
    first, second = (sa.func.coalesce(one.c.key, one.c.hash) for one in (undoing, undone))
    found = sa.select(first, second).select_from(undoing.join(undone, is_meant))
    found = found.where(undoing.c.tenant == tenant, undoing.c.project == project, undoing.c.reverts > "")
    return list(connection.execute(found))
