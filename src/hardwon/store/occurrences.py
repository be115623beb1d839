"""Each time that a run overcame an error."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.model.fixes import Origin
from hardwon.model.occurrences import Occurrence
from hardwon.store.columns import among
from hardwon.store.tables import erased_occurrences, occurrences

_IS_OF_RUN = occurrences.c.run_pk == sa.bindparam("run_pk")
_IS_SINCE = occurrences.c.failed_at >= sa.bindparam("since")
_IS_OF_FIX = occurrences.c.fix_pk == sa.bindparam("fix_pk")
_WHOLE = sa.select(*occurrences.c["fix_pk", "run_pk", "origin", "occurrence"])
_OF_RUN = _WHOLE.where(_IS_OF_RUN, _IS_SINCE).order_by(occurrences.c.failed_at)
_LATEST_FIRST = occurrences.c.at.desc(), occurrences.c.run_pk.desc()
_LATEST = _WHOLE.where(_IS_OF_FIX).order_by(*_LATEST_FIRST).limit(sa.bindparam("limit"))
_LATEST_OF_ERROR = _LATEST.where(occurrences.c.signature == sa.bindparam("signature"))
_REMOVE = occurrences.delete().where(_IS_OF_RUN, _IS_SINCE).returning(*_WHOLE.selected_columns)
_COUNT_RUNS = sa.select(sa.func.count(occurrences.c.run_pk.distinct())).where(_IS_OF_FIX)
_COUNT_FIXES = sa.select(sa.func.count(occurrences.c.fix_pk.distinct())).where(_IS_OF_RUN)
_ERASED = sa.select(erased_occurrences.c.failed_at).filter_by(run_pk=sa.bindparam("run_pk"))


@dataclass(frozen=True)
class StoredOccurrence:
    fix_pk: int
    origin: Origin
    occurrence: Occurrence

    @property
    def positions(self) -> set[int]:
        return {self.occurrence.failed_at, *self.occurrence.fixed_by, self.occurrence.confirmed_at}


def add(connection: sa.Connection, found: Sequence[StoredOccurrence]) -> None:
    rows = [
        {"run_pk": one.origin.run, "failed_at": one.occurrence.failed_at, "at": one.occurrence.at}
        | {"signature": one.occurrence.symptom.signature, **vars(one)}
        for one in found
    ]
    if rows:
        connection.execute(occurrences.insert(), rows)


def remove_of_run(connection: sa.Connection, run_pk: int, since: int) -> list[StoredOccurrence]:
    return _read(connection, _REMOVE, run_pk=run_pk, since=since)


def of_run(connection: sa.Connection, run_pk: int, since: int = 0) -> list[StoredOccurrence]:
    return _read(connection, _OF_RUN, run_pk=run_pk, since=since)


def taught_by(connection: sa.Connection, run_pk: int, fix_pks: Collection[int]) -> set[int]:
    """Those of these fixes that the run has an occurrence of."""
    found = sa.select(occurrences.c.fix_pk).filter_by(run_pk=run_pk).where(among(occurrences.c.fix_pk, fix_pks))
    return set(connection.scalars(found.distinct())) if fix_pks else set()


def of_runs(connection: sa.Connection, run_pks: Collection[int], failures: Collection[int]) -> list[StoredOccurrence]:
    """Those at these positions, in any of the runs."""
    return _read(
        connection, _WHOLE.where(among(occurrences.c.run_pk, run_pks), among(occurrences.c.failed_at, failures))
    )


def latest(connection: sa.Connection, fix_pk: int, limit: int) -> list[StoredOccurrence]:
    return _read(connection, _LATEST, fix_pk=fix_pk, limit=limit)


def of_error(connection: sa.Connection, fix_pk: int, signature: str) -> Occurrence | None:
    """The last time that the fix overcame this very error."""
    found = _read(connection, _LATEST_OF_ERROR, fix_pk=fix_pk, signature=signature, limit=1)
    return found[0].occurrence if found else None


def count_runs(connection: sa.Connection, fix_pk: int) -> int:
    return connection.execute(_COUNT_RUNS, {"fix_pk": fix_pk}).scalar_one()


def count_fixes(connection: sa.Connection, run_pk: int) -> int:
    return connection.execute(_COUNT_FIXES, {"run_pk": run_pk}).scalar_one()


def mark_erased(connection: sa.Connection, fix_pk: int) -> None:
    places = sa.select(occurrences.c.run_pk, occurrences.c.failed_at).filter_by(fix_pk=fix_pk)
    connection.execute(erased_occurrences.insert().from_select(["run_pk", "failed_at"], places))


def erased_positions(connection: sa.Connection, run_pk: int) -> set[int]:
    return set(connection.scalars(_ERASED, {"run_pk": run_pk}))


def _read(connection: sa.Connection, found: sa.Executable, **values: int | str) -> list[StoredOccurrence]:
    rows = connection.execute(found, values)
    return [StoredOccurrence(fix, origin.of_run(run), occurrence) for fix, run, origin, occurrence in rows]
