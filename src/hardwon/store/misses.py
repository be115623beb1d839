"""Each time that a run tried something on an error in vain."""

from collections.abc import Sequence

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.fixes import Origin
from hardwon.model.lessons import Miss
from hardwon.store.columns import within
from hardwon.store.runs import Run
from hardwon.store.tables import misses


def replace(connection: sa.Connection, run: Run, found: Sequence[tuple[Origin, Miss]]) -> set[tuple[str, str]]:
    """Returns the tool and signature of every error whose misses may have changed."""
    removed = connection.execute(misses.delete().filter_by(run_pk=run.pk).returning(misses.c.tool, misses.c.signature))
    errors = {(tool, signature) for tool, signature in removed}
    rows = [
        {"tool": miss.tool, "signature": miss.signature, "at": miss.at, "origin": origin, "miss": miss}
        for origin, miss in found
    ]
    if rows:
        connection.execute(misses.insert().values(run_pk=run.pk, tenant=run.tenant, project=run.project), rows)
    return errors | {(miss.tool, miss.signature) for _, miss in found}


def latest(connection: sa.Connection, scope: Scope, tool: str, signature: str, limit: int) -> list[tuple[Origin, Miss]]:
    """An empty tool stands for any."""
    found = sa.select(*misses.c["run_pk", "origin", "miss"]).where(
        within(misses, scope), misses.c.signature == signature
    )
    if tool:
        found = found.where(misses.c.tool == tool)
    rows = connection.execute(found.order_by(misses.c.at.desc()).limit(limit))
    return [(origin.of_run(run), miss) for run, origin, miss in rows]
