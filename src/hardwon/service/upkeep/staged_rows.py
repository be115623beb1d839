"""Hold an export's rows until all its secrets are known, since it may have been edited or made under older rules.

A command comes long after its output, and learning has copied both, so no row can be redacted as it is read.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import Any, Self

import sqlalchemy as sa
from pydantic import BaseModel

from hardwon.service.upkeep.found_secrets import Clean, Found, cleaned, shaped
from hardwon.store import rows, texts

PlacedRow = tuple[str, sa.Table, BaseModel]
_Values = dict[str, Any]


class StagedRows:
    def __init__(self, exported: Iterable[PlacedRow]) -> None:
        self.rewritten: dict[str, set[int]] = defaultdict(set)
        """By tenant, the exported keys of the entities that lost a secret."""
        self._exported = exported
        self._found = Found()
        self._entities: dict[int, tuple[str, int]] = {}
        """The tenant of each, and where it is in the file."""
        self._taken: dict[int, int] = {}
        """The hashes of unique values, as they are stored and as they were exported."""

    def __enter__(self) -> Self:
        self._file = TemporaryFile()
        try:
            for place, table, row in self._exported:
                self._add(place, table, row.model_dump(mode="json", exclude_unset=True))
        except BaseException:
            self._file.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def redacted(self) -> Iterator[PlacedRow]:
        self._file.seek(0)
        for place, name, old in map(json.loads, self._file):
            table = rows.TABLES[name]
            new = _cleaned_row(table, old, self._found.remove)
            pk = old["pk"] if name == "entities" else old.get("entity_pk")
            if new != old and pk in self._entities:
                self.rewritten[self._entities[pk][0]].add(pk)
            yield place, table, shaped(rows.shape_of(table), self._kept_apart(table, old, new))

    def _add(self, place: str, table: sa.Table, row: _Values) -> None:
        _cleaned_row(table, row, self._found.note)
        if table.name == "records" and row.get("command") and row["entity_pk"] in self._entities:
            self._file.seek(self._entities[row["entity_pk"]][1])
            self._found.note_output(row["command"], json.loads(self._file.readline())[2]["content"])
        end = self._file.seek(0, 2)
        if table.name == "entities":
            self._entities[row["pk"]] = row["tenant"], end
        self._file.write(json.dumps([place, table.name, row]).encode() + b"\n")

    def _kept_apart(self, table: sa.Table, old: _Values, new: _Values) -> _Values:
        """Two rows may have differed only in their secrets."""
        for names in texts.unique_sets(table):
            if cleaned_names := [name for name in texts.names_in(table) if name in names and new.get(name)]:
                was, now = (hash((table.name, *map(row.get, names))) for row in (old, new))
                if self._taken.setdefault(now, was) != was:
                    new = new | {cleaned_names[-1]: f"{new[cleaned_names[-1]]} {len(self._taken)}"}
                    self._taken[hash((table.name, *map(new.get, names)))] = was
        return new


def _cleaned_row(table: sa.Table, row: _Values, clean: Clean) -> _Values:
    return row | {name: cleaned(row[name], clean) for name in texts.names_in(table) if name in row}
