"""What two projects both hold, and making one of two."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from hardwon.store import tables
from hardwon.store.columns import among
from hardwon.store.projects import Move
from hardwon.store.tables import accounts, aliases, entities, ingests, links, outcomes, records, runs, turns

_REFERENCES = (
    aliases.c.entity_pk,
    outcomes.c.entity_pk,
    links.c.entity_pk,
    links.c.target_pk,
    accounts.c.work_pk,
    tables.deliveries.c.record_pk,
    tables.diagnoses.c.note_pk,
    tables.sayings.c.note_pk,
    tables.sayings.c.record_pk,
    tables.showings.c.memory_pk,
    tables.tasks.c.procedure_pk,
    tables.versions.c.record_pk,
)
_LOSER, _HEIR = sa.bindparam("loser", type_=sa.BigInteger), sa.bindparam("heir", type_=sa.BigInteger)


def of_runs(connection: sa.Connection, move: Move) -> dict[int, int]:
    """Like the next ones, this gives the key in the new project for each key in the old."""
    return _pairs(connection, move, runs.c.pk, "run_id")


def of_fixes(connection: sa.Connection, move: Move) -> dict[int, int]:
    return _pairs(connection, move, tables.fixes.c.entity_pk, "signature", "tool", "remedy")


def of_procedures(connection: sa.Connection, move: Move) -> dict[int, int]:
    return _pairs(connection, move, tables.procedures.c.entity_pk, "name")


def of_work(connection: sa.Connection, move: Move) -> dict[int, int]:
    return _pairs(connection, move, accounts.c.work_pk, "key")


def name_apart(connection: sa.Connection, move: Move) -> dict[str, str]:
    """Ids that callers chose in both projects. Returns the new id of each of those ingests."""
    for pk in _pairs(connection, move, outcomes.c.pk, "id"):
        _rename(connection, move, outcomes.c.id, pk)
    renamed = {}
    for pk in _pairs(connection, move, ingests.c.pk, "ingest_id"):
        run_pk, old = connection.execute(sa.select(*ingests.c["run_pk", "ingest_id"]).filter_by(pk=pk)).one()
        renamed[old] = _rename(connection, move, ingests.c.ingest_id, pk)
        connection.execute(records.update().filter_by(run_pk=run_pk, ingest_id=old).values(ingest_id=renamed[old]))
    return renamed


def name_run_apart(connection: sa.Connection, move: Move, pk: int) -> None:
    _rename(connection, move, runs.c.run_id, pk)


def drop_repeated_rows(connection: sa.Connection, move: Move) -> None:
    """Those of the old project that say nothing but what the new one's say."""
    for table, names in (
        (tables.commits, ["hash"]),
        (tables.showings, ["id"]),
        (tables.renames, ["old", "new", "at"]),
        (tables.instructions, ["path", "rule"]),
    ):
        other = table.alias()
        has_twin = sa.exists().where(_are_twins(move, table, other, names))
        connection.execute(table.delete().where(has_twin))
    for erased, (own, other) in ((False, (move, accounts.alias())), (True, (move.reversed, accounts.alias()))):
        is_told = sa.exists().where(_are_twins(own, accounts, other, ["key"]), other.c.work_pk.is_not(None))
        only_erased = [accounts.c.work_pk.is_(None)] if erased else []
        connection.execute(accounts.delete().where(accounts.c.run_pk.is_(None), is_told, *only_erased))


def hand_over(connection: sa.Connection, tenant: str, heirs: Mapping[int, int]) -> None:
    """Each entity's ids, outcomes, links and evidence go to its heir. Delete it afterwards."""
    if not (pairs := [{"loser": loser, "heir": heir} for loser, heir in heirs.items()]):
        return
    other = turns.alias()
    copy = sa.select(_HEIR, *list(turns.c)[1:]).where(turns.c.record_pk == _LOSER)
    unheld = copy.where(~sa.exists().where(other.c.record_pk == _HEIR))
    connection.execute(turns.insert().from_select(turns.c.keys(), unheld), pairs)
    for column in _REFERENCES:
        connection.execute(
            column.table.update().where(column == _LOSER, _is_new(column)).values({column: _HEIR}), pairs
        )
    connection.execute(
        links.delete().where(among(links.c.entity_pk, heirs.values()), links.c.entity_pk == links.c.target_pk)
    )
    is_alias = sa.exists().where(aliases.c.tenant == tenant, aliases.c.id == entities.c.id)
    own_id = sa.select(entities.c.tenant, entities.c.id, _HEIR).where(entities.c.pk == _LOSER, ~is_alias)
    connection.execute(aliases.insert().from_select(["tenant", "id", "entity_pk"], own_id), pairs)


def erased_places(connection: sa.Connection, run_pk: int) -> dict[sa.Table, set[int]]:
    """Where memories were erased. They go with the records, so `fold_run` takes them."""
    return {
        table: set(connection.scalars(sa.select(table.c[1]).filter_by(run_pk=run_pk)))
        for table in (tables.erased_occurrences, tables.erased_tasks)
    }


def fold_run(connection: sa.Connection, pk: int, heir: int, erased: Mapping[sa.Table, set[int]]) -> None:
    """It must hold no record at a position that the heir has."""
    for table in erased:
        connection.execute(table.delete().filter_by(run_pk=pk))
    for table in tables.metadata.sorted_tables:
        if "run_pk" in table.c and table not in erased:
            connection.execute(table.update().filter_by(run_pk=pk).values(run_pk=heir))
    for table, held in erased_places(connection, heir).items():
        if new := erased[table] - held:
            connection.execute(table.insert(), [{"run_pk": heir, table.c[1].name: at} for at in new])
    connection.execute(runs.delete().filter_by(pk=pk))


def _pairs(connection: sa.Connection, move: Move, key: sa.Column[Any], *names: str) -> dict[int, int]:
    other = key.table.alias()
    found = sa.select(key, other.c[key.name]).where(_are_twins(move, key.table, other, list(names)))
    return {old: new for old, new in connection.execute(found.order_by(key, other.c[key.name])) if old and new}


def _are_twins(move: Move, old: sa.FromClause, new: sa.FromClause, names: list[str]) -> sa.ColumnElement[bool]:
    same = (old.c[name] == new.c[name] for name in ("tenant", *names))
    return sa.and_(old.c.tenant == move.tenant, old.c.project == move.old, new.c.project == move.new, *same)


def _is_new(column: sa.Column[Any]) -> sa.ColumnElement[bool]:
    """The heir has no such row yet."""
    if not column.primary_key:
        return sa.true()
    other = column.table.alias()
    same = (other.c[one.name] == (_HEIR if one is column else one) for one in column.table.primary_key)
    return ~sa.exists().where(*same)


def _rename(connection: sa.Connection, move: Move, column: sa.Column[str], pk: int) -> str:
    """`run-1` becomes `run-1:2`, or the first such name that is free."""
    table, number = column.table, 2
    old = connection.execute(sa.select(column).where(table.c.pk == pk)).scalar_one()
    in_both = table.c.tenant == move.tenant, table.c.project.in_([move.old, move.new])
    while connection.scalar(sa.select(sa.exists().where(*in_both, column == (new := f"{old[:240]}:{number}")))):
        number += 1
    connection.execute(table.update().where(table.c.pk == pk).values({column: new}))
    return new
