"""How many spans each project was sent. One that was joined from several has a row for each."""

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.spans import SpanCount
from hardwon.store.columns import within
from hardwon.store.tables import span_counts

_COUNTS = ("read", "dropped", "tool_calls")


def add(connection: sa.Connection, tenant: str, project: str, new: SpanCount) -> None:
    scope = Scope(tenant, (project,))
    total = _sum([*listed(connection, scope), new])
    if new.tool_calls:
        total = total.model_copy(update={"left_out_by": new.left_out_by})
    connection.execute(span_counts.delete().where(within(span_counts, scope)))
    connection.execute(span_counts.insert(), total.model_dump() | {"tenant": tenant, "project": project})


def listed(connection: sa.Connection, scope: Scope) -> list[SpanCount]:
    found = sa.select(*span_counts.c["project", "left_out_by", *_COUNTS]).where(within(span_counts, scope))
    projects: dict[str, list[SpanCount]] = {}
    for row in connection.execute(found):
        projects.setdefault(row.project, []).append(SpanCount.model_construct(**row._asdict()))
    return [_sum(projects[name]) for name in sorted(projects)]


def _sum(counts: list[SpanCount]) -> SpanCount:
    sums = {name: sum(getattr(one, name) for one in counts) for name in _COUNTS}
    left_out_by = next((one.left_out_by for one in counts if one.left_out_by), None)
    return counts[0].model_copy(update={**sums, "left_out_by": left_out_by})
