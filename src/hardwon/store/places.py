"""The files of earlier work. Each query reads a bounded number of tasks, however long the history is."""

from collections.abc import Collection

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.places import Footprint
from hardwon.store.columns import among_pks, within
from hardwon.store.tables import accounts, entities, work_files, works

_HAS_RUN = sa.exists().where(accounts.c.work_pk == works.c.entity_pk, accounts.c.run_pk.is_not(None))
_TASKS = (
    sa.select(works.c.entity_pk, works.c.project, works.c.at, ~_HAS_RUN)
    .join_from(works, entities, entities.c.pk == works.c.entity_pk)
    .where(among_pks(works.c.entity_pk), entities.c.status == "active")
)
_FILES = sa.select(*work_files.c["work_pk", "path", "is_edited"]).where(among_pks(work_files.c.work_pk))


def latest(connection: sa.Connection, scope: Scope, limit: int) -> list[int]:
    newest = sa.select(works.c.entity_pk).where(within(works, scope)).order_by(works.c.at.desc())
    return list(connection.scalars(newest.limit(limit)))


def latest_changes(connection: sa.Connection, scope: Scope, path: str, limit: int) -> list[int]:
    changes = sa.select(work_files.c.work_pk).where(within(work_files, scope), work_files.c.path == path)
    return list(connection.scalars(changes.where(work_files.c.is_edited).order_by(work_files.c.at.desc()).limit(limit)))


def footprints(connection: sa.Connection, pks: Collection[int]) -> dict[int, Footprint]:
    """Of those that are active."""
    keys = {"pks": list(pks)}
    found = {
        pk: Footprint(project, at, is_commit, [], [])
        for pk, project, at, is_commit in connection.execute(_TASKS, keys).all()
    }
    for pk, path, is_edited in connection.execute(_FILES, keys).all():
        if footprint := found.get(pk):
            footprint.touched.append(path)
            if is_edited:
                footprint.edited.append(path)
    return found
