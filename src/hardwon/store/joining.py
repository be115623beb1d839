"""Let several use cases share one transaction, so that a check and the writes after it are all or nothing."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from hardwon.store.database import Database

P = ParamSpec("P")
D = TypeVar("D")
Transaction = AbstractContextManager[sa.Connection]


@dataclass(frozen=True)
class _Shared:
    database: object
    connection: sa.Connection
    deferred: list[Callable[[], None]] = field(default_factory=list)


_shared: ContextVar[_Shared | None] = ContextVar("shared", default=None)


@contextmanager
def as_one(database: Database, tenant: str) -> Iterator[sa.Connection]:
    """Every read and write in the block joins this one. Do not search by meaning in it."""
    with database.write(tenant) as connection:
        token = _shared.set(shared := _Shared(database, connection))
        try:
            yield connection
        finally:
            _shared.reset(token)
    for work in shared.deferred:
        work()


def joinable(begin: Callable[Concatenate[D, P], Transaction]) -> Callable[Concatenate[D, P], Transaction]:
    @wraps(begin)
    def join(database: D, /, *args: P.args, **kwargs: P.kwargs) -> Transaction:
        shared = _shared.get()
        is_joined = shared and shared.database is database
        return nullcontext(shared.connection) if shared and is_joined else begin(database, *args, **kwargs)

    return join


def after_commit(work: Callable[P, None]) -> Callable[P, None]:
    """For work that belongs outside any transaction."""

    @wraps(work)
    def defer(*args: P.args, **kwargs: P.kwargs) -> None:
        if shared := _shared.get():
            shared.deferred.append(partial(work, *args, **kwargs))
        else:
            work(*args, **kwargs)

    return defer
