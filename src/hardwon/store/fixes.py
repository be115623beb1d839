"""Fixes: what identifies each, what a person wrote of it, and its standing as last computed."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.fixes import Authored, FixKey, KnownFix, Standing, Status
from hardwon.store.columns import among, among_pks, within
from hardwon.store.entities import new_id
from hardwon.store.tables import aliases, entities, fixes, occurrences, outcomes, showings, versions

_IS_ACTIVE = entities.c.status == "active"
BEST_FIRST = entities.c.confidence.desc(), fixes.c.successes.desc(), *fixes.c["project", "tool", "signature", "remedy"]
"""Equals are ordered by what they are, not by when they came."""
_ADD_ENTITY = entities.insert().returning(entities.c.pk)
_GET = sa.select(fixes, entities.c.id).join(entities).where(fixes.c.entity_pk == sa.bindparam("fix"))
_CHANGE = fixes.update().filter_by(entity_pk=sa.bindparam("fix"))
_OF_PATTERN = (
    sa.select(sa.func.min(fixes.c.entity_pk))
    .where(*(fixes.c[name] == sa.bindparam(name) for name in ("tenant", "project", "pattern")))
    .where(sa.func.coalesce(fixes.c.written_remedy, fixes.c.remedy) == fixes.c.remedy)
)
_CHANGE_ENTITY = entities.update().filter_by(pk=sa.bindparam("fix"))


@dataclass(frozen=True)
class StoredFix:
    pk: int
    id: str
    key: FixKey
    authored: Authored
    standing: Standing | None
    """None until it is first settled."""


def add(connection: sa.Connection, key: FixKey, now: datetime, id: str | None = None) -> int:
    """Settle it before the transaction ends."""
    blank = {"entity_type": "fix", "status": "proposed", "title": "", "content": "", "timestamp": now}
    entity = {"id": id or new_id("fix"), "tenant": key.tenant, "project": key.project, **blank}
    pk: int = connection.execute(_ADD_ENTITY, entity).scalar_one()
    unsettled = {"shape": "", "successes": 0, "settled_at": now, "authored": Authored()}
    connection.execute(fixes.insert(), {"entity_pk": pk, **key.model_dump(), **unsettled})
    return pk


def find(connection: sa.Connection, key: FixKey, pattern: str = "") -> int | None:
    """One for the same error in which a person wrote these steps, one with this pattern, or the fix of this key."""
    exact = connection.execute(_of_key(), key.model_dump()).first()
    if pattern and not (exact and exact.written_remedy):
        return connection.scalar(_OF_PATTERN, {**key.model_dump(), "pattern": pattern}) or (
            exact.entity_pk if exact else None
        )
    return exact.entity_pk if exact else None


def set_pattern(connection: sa.Connection, pk: int, pattern: str) -> None:
    connection.execute(_CHANGE, {"fix": pk, "pattern": pattern or None})


def find_of_any_tool(connection: sa.Connection, key: FixKey) -> int | None:
    return connection.scalar(_first(_offered_remedy(fixes) == sa.bindparam("remedy")), key.model_dump())


def get(connection: sa.Connection, pk: int) -> StoredFix:
    row = connection.execute(_GET, {"fix": pk}).one()
    return StoredFix(pk, row.id, FixKey.model_validate(row._mapping), row.authored, row.standing)


def rekey(connection: sa.Connection, pk: int, key: FixKey) -> None:
    connection.execute(_CHANGE, {"fix": pk, **key.model_dump()})


def author(connection: sa.Connection, pk: int, authored: Authored) -> None:
    connection.execute(_CHANGE, {"fix": pk, "authored": authored})


def save_standing(
    connection: sa.Connection,
    fix: StoredFix,
    standing: Standing,
    content: str,
    written_remedy: str | None,
    now: datetime,
    *,
    is_in_doubt: bool,
) -> None:
    pk, symptom = fix.pk, standing.symptom
    own = {"standing": standing, "shape": symptom.shape, "successes": standing.successes, "settled_at": now}
    connection.execute(_CHANGE, {"fix": pk, "written_remedy": written_remedy, "is_in_doubt": is_in_doubt, **own})
    shown = {
        "status": standing.status,
        "tool": symptom.tool or None,
        "source": standing.origin.source if standing.origin else None,
        "confidence": standing.confidence,
        "title": (symptom.error or symptom.command).partition("\n")[0],
        "content": content,
    }
    moment = standing.last_confirmed or fix.authored.status_at
    connection.execute(_CHANGE_ENTITY, {"fix": pk, **shown, **({"timestamp": moment} if moment else {})})


def hand_over(connection: sa.Connection, fix: StoredFix, heir: int) -> None:
    """Give another fix this one's occurrences, outcomes, versions and ids."""
    owners = occurrences.c.fix_pk, outcomes.c.entity_pk, versions.c.entity_pk, aliases.c.entity_pk
    for column in (*owners, showings.c.memory_pk):
        connection.execute(column.table.update().where(column == fix.pk).values({column: heir}))
    own_id = {"tenant": fix.key.tenant, "id": fix.id}
    if not connection.scalar(sa.select(aliases.c.pk).filter_by(**own_id)):
        connection.execute(aliases.insert().values(entity_pk=heir, **own_id))


def of_error(connection: sa.Connection, scope: Scope, tool: str, signature: str) -> dict[int, str]:
    """The ids of the fixes for one error, by key. A fix that names no tool is one for any."""
    found = sa.select(fixes.c.entity_pk, entities.c.id).join(entities)
    found = found.where(within(fixes, scope)).order_by(*BEST_FIRST)
    own = found.where(fixes.c.signature == signature, *([fixes.c.tool.in_([tool, ""])] if tool else []))
    overcame = sa.select(occurrences.c.fix_pk).filter_by(signature=signature)
    twins = found.where(fixes.c.entity_pk.in_(overcame), fixes.c.signature != signature)
    return dict([*connection.execute(own), *connection.execute(twins)])


def settled_before(connection: sa.Connection, moment: datetime, limit: int) -> list[int]:
    return list(connection.scalars(sa.select(fixes.c.entity_pk).where(fixes.c.settled_at < moment).limit(limit)))


def active_holding(connection: sa.Connection, pieces: Collection[str]) -> list[int]:
    holds_one = sa.or_(*(entities.c.content.contains(piece, autoescape=True) for piece in pieces))
    return list(connection.scalars(sa.select(fixes.c.entity_pk).join(entities).where(_IS_ACTIVE, holds_one)))


def best_with_signature(connection: sa.Connection, scope: Scope, signature: str, limit: int) -> list[int]:
    """With those that have overcome it beside errors of other names."""
    values = {"value": signature, "above": -1, "limit": limit}
    found = (connection.scalars(_best(scope, column), values) for column in ("signature", "overcame"))
    return list(dict.fromkeys(pk for pks in found for pk in pks))


def best_with_shape(connection: sa.Connection, scope: Scope, shape: str, above: float, limit: int) -> list[int]:
    """Of those whose confidence is above this."""
    return list(connection.scalars(_best(scope, "shape"), {"value": shape, "above": above, "limit": limit}))


def known(connection: sa.Connection, pks: Collection[int]) -> dict[int, KnownFix]:
    rows = connection.execute(_known_by_key(), {"pks": list(pks)}).mappings() if pks else ()
    return {row["entity_pk"]: KnownFix.model_validate(row) for row in rows}


def listed(
    connection: sa.Connection,
    scope: Scope,
    *,
    tool: str | None,
    status: Status | None,
    pks: Collection[int] | None,
    offset: int,
    limit: int,
) -> dict[int, KnownFix]:
    """The active ones first, and then by confidence."""
    found = _known().where(within(fixes, scope))
    if tool is not None:
        found = found.where(fixes.c.tool == tool)
    if status is not None:
        found = found.where(entities.c.status == status)
    if pks is not None:
        found = found.where(among(fixes.c.entity_pk, pks))
    return _read(connection, found.order_by(entities.c.status).offset(offset), limit)


def proven_in_several_projects(connection: sa.Connection, scope: Scope, pks: Collection[int]) -> set[int]:
    twin = fixes.alias()
    is_twin = sa.and_(
        *(twin.c[name] == fixes.c[name] for name in ("tenant", "signature")),
        (twin.c.tool == fixes.c.tool) | (twin.c.tool == "") | (fixes.c.tool == ""),
        _offered_remedy(twin) == _offered_remedy(fixes),
    )
    found = sa.select(fixes.c.entity_pk).join(twin, is_twin).where(among(fixes.c.entity_pk, pks))
    found = found.join(entities, entities.c.pk == twin.c.entity_pk)
    found = found.where(within(twin, scope), twin.c.successes > 0, _IS_ACTIVE).group_by(fixes.c.entity_pk)
    return set(connection.scalars(found.having(sa.func.count(twin.c.project.distinct()) > 1)))


def _offered_remedy(table: sa.FromClause) -> sa.ColumnElement[str]:
    return sa.func.coalesce(table.c.written_remedy, table.c.remedy)


@cache
def _of_key() -> sa.Executable:
    tool, remedy = sa.bindparam("tool", type_=sa.Text), sa.bindparam("remedy", type_=sa.Text)
    is_exact = (fixes.c.tool == tool) & (fixes.c.remedy == remedy)
    is_written = fixes.c.tool.in_([tool, ""]) & (fixes.c.written_remedy == remedy)
    return _first(is_exact | is_written, is_exact.desc()).add_columns(fixes.c.written_remedy)


def _first(condition: sa.ColumnElement[bool], *order: sa.ColumnElement[bool]) -> sa.Select[int]:
    is_of_error = (fixes.c[name] == sa.bindparam(name) for name in ("tenant", "project", "signature"))
    return sa.select(fixes.c.entity_pk).where(*is_of_error, condition).order_by(*order, fixes.c.entity_pk).limit(1)


@lru_cache(maxsize=256)
def _best(scope: Scope, column: str) -> sa.Select[int]:
    fix, value = fixes.alias(), sa.bindparam("value", type_=sa.Text)
    in_scope = sa.select(fix.c.entity_pk).where(within(fix, scope))
    is_in_scope = in_scope.where(fix.c.entity_pk == occurrences.c.fix_pk).exists()
    # By their keys, or SQLite walks through all of a tenant's fixes for the sake of the shapes' covering index.
    is_meant = {
        "shape": within(fixes, scope) & (fixes.c.shape == value),
        "signature": fixes.c.entity_pk.in_(in_scope.where(fix.c.signature == value)),
        "overcame": fixes.c.entity_pk.in_(
            sa.select(occurrences.c.fix_pk).filter_by(signature=value).where(is_in_scope)
        ),
    }[column]
    found = sa.select(fixes.c.entity_pk).join(entities)
    found = found.where(is_meant, _IS_ACTIVE, entities.c.confidence > sa.bindparam("above"))
    return found.order_by(*BEST_FIRST).limit(sa.bindparam("limit"))


@cache
def _known_by_key() -> sa.Executable:
    return _known().where(among_pks(fixes.c.entity_pk)).order_by(*BEST_FIRST)


def _known() -> sa.Select[*tuple[Any, ...]]:
    return sa.select(fixes.c.entity_pk, entities.c.id, *fixes.c["project", "remedy", "standing", "authored"]).join(
        entities
    )


def _read(connection: sa.Connection, found: sa.Select[*tuple[Any, ...]], limit: int | None) -> dict[int, KnownFix]:
    rows = connection.execute(found.order_by(*BEST_FIRST).limit(limit)).mappings()
    return {row["entity_pk"]: KnownFix.model_validate(row) for row in rows}
