"""The renames in a project's history."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import sqlalchemy as sa

from hardwon.model.commits import Move
from hardwon.store.tables import renames, work_files

_PATHS_AT_ONCE = 2000


def add(connection: sa.Connection, tenant: str, project: str, moves: Sequence[Move]) -> None:
    if moves:
        connection.execute(renames.insert(), [{"tenant": tenant, "project": project, **one._asdict()} for one in moves])


def leading_from(connection: sa.Connection, tenant: str, project: str, paths: Collection[str]) -> dict[str, list[Move]]:
    """The renames of these paths, and those of the paths that they lead to, oldest first."""
    found: dict[str, list[Move]] = defaultdict(list)
    ours = sa.select(*renames.c["old", "new", "at", "until"]).filter_by(tenant=tenant, project=project)
    pending, asked = set(paths), set(paths)
    while pending:
        rows = (
            connection.execute(ours.where(renames.c.old.in_(part)).order_by(renames.c.at)) for part in _parts(pending)
        )
        moves = [Move(*row) for part in rows for row in part]
        for move in moves:
            found[move.old].append(move)
        pending = {move.new for move in moves} - asked
        asked |= pending
    return dict(found)


def work_naming(connection: sa.Connection, tenant: str, project: str, paths: Collection[str]) -> set[int]:
    ours = sa.select(work_files.c.work_pk).filter_by(tenant=tenant, project=project)
    return {pk for part in _parts(paths) for pk in connection.scalars(ours.where(work_files.c.path.in_(part)))}


def _parts(paths: Collection[str]) -> Iterator[list[str]]:
    listed = list(paths)
    return (listed[start : start + _PATHS_AT_ONCE] for start in range(0, len(listed), _PATHS_AT_ONCE))
