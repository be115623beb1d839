"""Column types, and the expressions that every table's queries share."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from hardwon.model.access import Scope

Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


class Moment(sa.TypeDecorator[datetime]):
    """An instant: UTC in the database, aware in Python."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class Packed(sa.TypeDecorator[BaseModel]):
    """A value that no query looks into, as JSON."""

    impl = sa.Text
    cache_ok = True

    def __init__(self, shape: type[BaseModel]) -> None:
        super().__init__()
        self.shape = shape

    def process_bind_param(self, value: BaseModel | None, dialect: sa.Dialect) -> str | None:
        return value.model_dump_json() if value else None

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> BaseModel | None:
        return self.shape.model_validate_json(value) if value else None


class _Keys(sa.TypeDecorator[list[int]]):
    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: list[int] | None, dialect: sa.Dialect) -> str:
        listed = json.dumps(value)
        return listed if dialect.name == "sqlite" else f"{{{listed[1:-1]}}}"


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Among)
def _compile_among(among: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, keys = (compiler.process(part, **options) for part in among.clauses)
    if compiler.dialect.name == "sqlite":
        return f"({column} IN (SELECT value FROM json_each({keys})))"
    return f"({column} = ANY(CAST({keys} AS bigint[])))"


def among(column: sa.ColumnElement[Any], pks: Iterable[int]) -> sa.ColumnElement[bool]:
    """`IN` for any number of keys: both databases limit how many parameters a statement has."""
    return _Among(column, sa.literal(list(pks), _Keys))


def among_pks(column: sa.ColumnElement[Any]) -> sa.ColumnElement[bool]:
    """The same with the list as the parameter `pks`, for a statement that is built once."""
    return _Among(column, sa.bindparam("pks", type_=_Keys))


def within(table: sa.FromClause, scope: Scope) -> sa.ColumnElement[bool]:
    of_tenant = table.c.tenant == scope.tenant
    return of_tenant if scope.projects is None else of_tenant & table.c.project.in_(scope.projects)


def cut_to_ends(text: sa.ColumnElement[Any], length: int) -> sa.ColumnElement[str]:
    """One that is longer than twice `length` loses its middle."""
    ends = sa.func.substr(text, 1, length).concat("\n…\n").concat(tail(text, length))
    return sa.case((sa.func.length(text) > 2 * length, ends), else_=text)


def tail(text: sa.ColumnElement[Any], length: int) -> sa.ColumnElement[str]:
    skipped = sa.func.length(text) - length
    return sa.case((skipped > 0, sa.func.substr(text, skipped + 1)), else_=text)
