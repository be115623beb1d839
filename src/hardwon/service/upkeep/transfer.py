"""Export a store as lines of JSON, and import them into any store."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, ValidationError

from hardwon.model.fields import describe_problems, storable
from hardwon.model.problems import ConflictError, InvalidInputError, NotFoundError
from hardwon.redaction import redact
from hardwon.service.upkeep.staged_rows import PlacedRow, StagedRows
from hardwon.store import rows, run_ends, stale, texts
from hardwon.store.database import Database

FORMAT = "hardwon-export"
VERSION = 2
_ROWS_AT_ONCE = 200

Line = tuple[str, Any]
"""A line's place and its value."""


class Transfer:
    def __init__(self, database: Database) -> None:
        self._database = database

    def export(self, tenant: str | None = None, project: str | None = None) -> Iterator[str]:
        """The store at one moment. The last line counts the rows, so that a file that was cut off is known."""
        place = {name: value for name, value in {"tenant": tenant, "project": project}.items() if value}
        count = 0
        with self._database.read() as connection:
            if place and not rows.any_in(connection, place):
                named = " and ".join(f"the {name} {redact(value)!r}" for name, value in place.items())
                raise NotFoundError(f"the store holds nothing of {named}: check the spelling")
            yield json.dumps({"format": FORMAT, "version": VERSION})
            for name, table in rows.TABLES.items():
                for row in rows.read(connection, table, place):
                    count += 1
                    yield f'{{"table": "{name}", "row": {row.model_dump_json()}}}'
        yield json.dumps({"rows": count})

    def load(self, lines: Iterable[Line]) -> Counter[str]:
        """All or nothing, beside what the store holds. Returns the rows of each table. They are indexed afterwards."""
        added: Counter[str] = Counter()
        with StagedRows(_rows_in(iter(lines))) as staged, self._database.write_alone() as connection:
            offsets = rows.highest_keys(connection)
            for place, table, batch in _batches(staged.redacted()):
                try:
                    rows.add(connection, table, batch, offsets)
                except sa.exc.IntegrityError:
                    raise ConflictError(
                        f"{place} or one soon after: the store holds these {table.name} already, or the export "
                        "lacks what they refer to. Import into an empty store, or erase the project first"
                    ) from None
                added[table.name] += len(batch)
            for name in offsets:
                self._database.continue_keys(connection, rows.TABLES[name])
            run_ends.advance_to_records(connection, after_run_pk=offsets["runs"])
            stale.add_all(connection, "entity", after_pk=offsets["entities"])
            for tenant, pks in staged.rewritten.items():
                stale.add(connection, "rewritten", tenant, [pk + offsets["entities"] for pk in pks])
                texts.release(connection, tenant)
        return added


def _rows_in(lines: Iterator[Line]) -> Iterator[PlacedRow]:
    _check_heading(next(lines, ("", None))[1])
    for count, (place, line) in enumerate(lines):
        match line:
            case {"table": str(name), "row": dict(row)} if name in rows.TABLES:
                table = rows.TABLES[name]
                try:
                    yield place, table, rows.shape_of(table).model_validate(_storable(row))
                except ValidationError as error:
                    raise InvalidInputError(f"{place}: {describe_problems(error.errors())}") from None
            case {"rows": int(stated) | float(stated)}:
                if stated != count or next(lines, None):
                    raise InvalidInputError(f"{place}: lines were added or lost since it was exported")
                return
            case _:
                raise InvalidInputError(f"{place}: this is no row of an export")
    raise InvalidInputError("the export is cut off before its last line: export it again")


def _check_heading(heading: Any) -> None:
    if not isinstance(heading, dict) or heading.get("format") != FORMAT:
        raise InvalidInputError("line 1: this is not from `mem export`. Transcripts go in with `mem ingest`")
    if not isinstance(heading.get("version"), int | float):
        raise InvalidInputError("line 1: `version` must be a number, as `mem export` wrote it")
    if heading["version"] not in range(1, VERSION + 1):
        raise InvalidInputError(f"line 1: the export is from a newer Hardwon; this one reads up to version {VERSION}")


def _batches(found: Iterable[PlacedRow]) -> Iterator[tuple[str, sa.Table, list[BaseModel]]]:
    for table, of_table in groupby(found, key=lambda one: one[1]):
        while batch := list(islice(of_table, _ROWS_AT_ONCE)):
            yield batch[0][0], table, [row for _, _, row in batch]


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _storable(part) for name, part in value.items()}
    if isinstance(value, list):
        return [_storable(part) for part in value]
    return storable(value) if isinstance(value, str) else value
