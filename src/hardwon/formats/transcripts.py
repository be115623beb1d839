"""Read Hardwon's own shapes: a file of records is one run, and a file of ingest bodies holds one for each."""

from collections.abc import Iterable, Iterator
from typing import Any

from hardwon.formats.json_values import unbroken
from hardwon.model.evidence import Ingest, Record
from hardwon.model.problems import InvalidInputError


def read_ingests(values: Iterable[tuple[str, Any]], source: str) -> Iterator[Ingest]:
    """`source` is for a file of records, which cannot state one."""
    records: list[Record] = []
    holds_bodies = None
    for place, value in unbroken(values):
        is_body = isinstance(value, dict) and any(field.lower() == "records" for field in value)
        if holds_bodies is None:
            holds_bodies = is_body
            if isinstance(value, dict) and value.get("format") == "hardwon-export":
                raise InvalidInputError(f"{place}: this is from `mem export`, and goes in with `mem import`")
            if not is_body and isinstance(value, dict) and not {"role", "text"} & set(map(str.lower, value)):
                raise InvalidInputError(f"{place}: this is no agent's log that is known, nor a record: it has no role")
        if is_body != holds_bodies and (is_body or (isinstance(value, dict) and "role" in value)):
            raise InvalidInputError(f"{place}: ingest bodies and single records are mixed; give each kind its own file")
        if holds_bodies:
            yield Ingest.parse(value, f"{place}: ")
        else:
            records.append(Record.parse(value, f"{place}: "))
    if records:
        yield Ingest.parse({"records": records, "source": source})
