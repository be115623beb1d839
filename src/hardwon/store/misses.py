"""Each time that a run tried something on an error in vain."""

from collections.abc import Sequence
from functools import lru_cache

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.fixes import Origin
from hardwon.model.occurrences import Miss
from hardwon.store.columns import within
from hardwon.store.runs import Run
from hardwon.store.tables import misses

_REMOVE = misses.delete().filter_by(run_pk=sa.bindparam("run_pk")).returning(*misses.c["tool", "signature"])


def replace(connection: sa.Connection, run: Run, found: Sequence[tuple[Origin, Miss]]) -> set[tuple[str, str]]:
    """Returns the tool and signature of every error whose misses may have changed."""
    errors = {(tool, signature) for tool, signature in connection.execute(_REMOVE, {"run_pk": run.pk})}
    rows = [
        {"tool": miss.tool, "signature": miss.signature, "at": miss.at, "origin": origin, "miss": miss}
        for origin, miss in found
    ]
    if rows:
        connection.execute(misses.insert().values(run_pk=run.pk, tenant=run.tenant, project=run.project), rows)
    return errors | {(miss.tool, miss.signature) for _, miss in found}


def latest(connection: sa.Connection, scope: Scope, tool: str, signature: str, limit: int) -> list[tuple[Origin, Miss]]:
    """An empty tool stands for any."""
    rows = connection.execute(_latest(scope, tool), {"signature": signature, "limit": limit})
    return [(origin.of_run(run), miss) for run, origin, miss in rows]


@lru_cache(maxsize=256)
def _latest(scope: Scope, tool: str) -> sa.Executable:
    found = sa.select(*misses.c["run_pk", "origin", "miss"]).where(within(misses, scope))
    found = found.filter_by(signature=sa.bindparam("signature"), **({"tool": tool} if tool else {}))
    return found.order_by(misses.c.at.desc()).limit(sa.bindparam("limit"))
