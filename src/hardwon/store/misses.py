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

_OF_RUN = sa.select(*misses.c["origin", "miss"]).filter_by(run_pk=sa.bindparam("run_pk")).order_by(misses.c.pk)
_LATER = _OF_RUN.with_only_columns(misses.c.pk).offset(sa.bindparam("kept")).correlate(None)
_REMOVE = misses.delete().where(misses.c.pk.in_(_LATER)).returning(*misses.c["tool", "signature"])


def of_run(connection: sa.Connection, run_pk: int) -> list[tuple[Origin, Miss]]:
    return [(origin.of_run(run_pk), miss) for origin, miss in connection.execute(_OF_RUN, {"run_pk": run_pk})]


def replace(
    connection: sa.Connection, run: Run, found: Sequence[tuple[Origin, Miss]], kept: int
) -> set[tuple[str, str]]:
    """All but the first `kept`. Returns the tool and signature of every error whose misses may have changed."""
    errors = {(tool, signature) for tool, signature in connection.execute(_REMOVE, {"run_pk": run.pk, "kept": kept})}
    found = found[kept:]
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
