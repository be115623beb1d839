"""Every row of the store as plain JSON values, and back. The index is left out: it is derived."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, create_model

from hardwon.model.fields import Instant
from hardwon.store import run_ends
from hardwon.store.columns import Moment, Packed
from hardwon.store.tables import keys, metadata, redactions, span_counts, stale, submits

TABLES = {
    table.name: table for table in metadata.sorted_tables if table not in (redactions, span_counts, stale, submits)
}
"""Each comes after those that it refers to."""

_ROWS_AT_ONCE = 200
_WHOLE_NUMBER = Annotated[int, Field(gt=-(2**62), lt=2**62)]


def read(connection: sa.Connection, table: sa.Table, place: Mapping[str, str]) -> Iterator[BaseModel]:
    """`place` may name a tenant and a project."""
    found = table.select().where(_is_in(table, place)).order_by(*map(_in_byte_order(connection), table.primary_key))
    for row in connection.execute(found.execution_options(yield_per=_ROWS_AT_ONCE)).mappings():
        yield shape_of(table).model_construct(**row)


def any_in(connection: sa.Connection, place: Mapping[str, str]) -> bool:
    holders = [table for table in TABLES.values() if all(name in table.c for name in place)]
    return any(connection.scalar(sa.select(sa.exists().where(_is_in(table, place)))) for table in holders)


def highest_keys(connection: sa.Connection) -> dict[str, int]:
    numbered = [table for table in TABLES.values() if "pk" in table.c]
    return {table.name: connection.scalar(sa.select(sa.func.max(table.c.pk))) or 0 for table in numbered}


def add(connection: sa.Connection, table: sa.Table, rows: Sequence[BaseModel], offsets: Mapping[str, int]) -> None:
    """Each key is raised by its table's offset, so that it follows those that the store has."""
    raised = {column.name: offsets[owner] for column in table.c if (owner := _numbered_by(column))}
    values = [
        {name: value + raised[name] if name in raised and value is not None else value for name, value in row}
        for row in rows
    ]
    # These two outlive a project's erasure, so a store that is restored may hold them still.
    if table.name == "run_ends":
        for value in values:
            run_ends.merge(connection, **value)
        return
    if table is keys:
        held = set(connection.scalars(sa.select(keys.c.digest)))
        values = [value for value in values if value["digest"] not in held]
    if values:
        connection.execute(table.insert(), values)


@cache
def shape_of(table: sa.Table) -> type[BaseModel]:
    fields: dict[str, Any] = {c.name: (_type_of(c) | None if c.nullable else _type_of(c), _default(c)) for c in table.c}
    return create_model(table.name, __config__=ConfigDict(extra="forbid"), **fields)


def _default(column: sa.Column[Any]) -> Any:
    """An older export lacks the columns that were added since. It gets what their migration gave."""
    default = column.server_default
    if isinstance(default, sa.DefaultClause):
        return TypeAdapter(column.type.python_type).validate_python(default.arg)
    return None if column.nullable else ...


def _type_of(column: sa.Column[Any]) -> Any:
    match column.type:
        case Packed():
            return column.type.shape
        case Moment():
            return Instant
        case sa.JSON():
            return list[str]
        case sa.Integer():
            return _WHOLE_NUMBER
    return column.type.python_type


def _numbered_by(column: sa.Column[Any]) -> str | None:
    """The table whose `pk` this column holds, however many references lie between."""
    if column.name == "pk":
        return column.table.name
    return next((_numbered_by(reference.column) for reference in column.foreign_keys), None)


def _is_in(table: sa.Table, place: Mapping[str, str]) -> sa.ColumnElement[bool]:
    """A row is in a place if it says so, or if all that it refers to is."""
    if all(name in table.c for name in place):
        return sa.and_(sa.true(), *(table.c[name] == value for name, value in place.items()))
    owners = [
        reference.parent.in_(sa.select(reference.column).where(_is_in(reference.column.table, place)))
        for reference in table.foreign_keys
        if _numbered_by(reference.parent) and not reference.parent.nullable
    ]
    return sa.and_(*owners) if owners else sa.false()


def _in_byte_order(connection: sa.Connection) -> Callable[[sa.Column[Any]], sa.ColumnElement[Any]]:
    """So that both databases give one order."""
    collation = "BINARY" if connection.dialect.name == "sqlite" else "C"
    return lambda column: column.collate(collation) if isinstance(column.type, sa.Text) else column
