"""Each time that a run overcame an error."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.model.fixes import Origin
from hardwon.model.lessons import Occurrence
from hardwon.store.tables import erased_occurrences, occurrences


@dataclass(frozen=True)
class StoredOccurrence:
    fix_pk: int
    origin: Origin
    occurrence: Occurrence


def add(connection: sa.Connection, found: Sequence[StoredOccurrence]) -> None:
    rows = [
        {"run_pk": one.origin.run, "failed_at": one.occurrence.failed_at, "at": one.occurrence.at} | vars(one)
        for one in found
    ]
    if rows:
        connection.execute(occurrences.insert(), rows)


def remove_of_run(connection: sa.Connection, run_pk: int) -> dict[int, int]:
    """Returns the fix that each position's failure had taught."""
    removed = occurrences.delete().filter_by(run_pk=run_pk).returning(occurrences.c.failed_at, occurrences.c.fix_pk)
    return dict(connection.execute(removed).all())


def of_run(connection: sa.Connection, run_pk: int) -> list[StoredOccurrence]:
    found = _whole().filter_by(run_pk=run_pk).order_by(occurrences.c.failed_at)
    return _read(connection, found)


def latest(connection: sa.Connection, fix_pk: int, limit: int) -> list[StoredOccurrence]:
    found = _whole().filter_by(fix_pk=fix_pk).order_by(occurrences.c.at.desc(), occurrences.c.run_pk.desc())
    return _read(connection, found.limit(limit))


def count_runs(connection: sa.Connection, fix_pk: int) -> int:
    counted = sa.select(sa.func.count(occurrences.c.run_pk.distinct())).where(occurrences.c.fix_pk == fix_pk)
    return connection.execute(counted).scalar_one()


def count_fixes(connection: sa.Connection, run_pk: int) -> int:
    counted = sa.select(sa.func.count(occurrences.c.fix_pk.distinct())).where(occurrences.c.run_pk == run_pk)
    return connection.execute(counted).scalar_one()


def mark_erased(connection: sa.Connection, fix_pk: int) -> None:
    places = sa.select(occurrences.c.run_pk, occurrences.c.failed_at).filter_by(fix_pk=fix_pk)
    connection.execute(erased_occurrences.insert().from_select(["run_pk", "failed_at"], places))


def erased_positions(connection: sa.Connection, run_pk: int) -> set[int]:
    return set(connection.scalars(sa.select(erased_occurrences.c.failed_at).filter_by(run_pk=run_pk)))


def _whole() -> sa.Select[int, int, Origin, Occurrence]:
    return sa.select(occurrences.c.fix_pk, occurrences.c.run_pk, occurrences.c.origin, occurrences.c.occurrence)


def _read(connection: sa.Connection, found: sa.Select[int, int, Origin, Occurrence]) -> list[StoredOccurrence]:
    rows = connection.execute(found)
    return [StoredOccurrence(fix, origin.of_run(run), occurrence) for fix, run, origin, occurrence in rows]
