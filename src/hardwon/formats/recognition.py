"""Tell which format a file is in, and read it if it is an agent's log."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.registry import LOG_FORMATS
from hardwon.formats.agents.runs import LoggedRun, Skipped
from hardwon.formats.json_values import Broken, unbroken
from hardwon.formats.otlp import is_export
from hardwon.formats.temporal import is_history
from hardwon.model.problems import InvalidInputError

RECORDS = "records"
TEMPORAL = "temporal"
OTLP = "otlp"
"""These three are no agent's logs: they are read as whole ingests."""

_LOOKED_AT = 100
"""How many values may come before the first that tells the format."""


def format_names() -> list[str]:
    return sorted([*LOG_FORMATS, OTLP, RECORDS, TEMPORAL])


def grows(format: str) -> bool:
    """Whether a longer version of a file continues its runs. Otherwise it would be stored as new ones."""
    return LOG_FORMATS[format].grows if format in LOG_FORMATS else format == TEMPORAL


def recognise(values: Iterator[tuple[str, Any]], given: str | None = None) -> tuple[str, Iterator[tuple[str, Any]]]:
    """The format, and all the values again. What is in no format is left to the reader of records to refuse."""
    seen: list[tuple[str, Any]] = []
    found = None
    for place, value in values:
        found = TEMPORAL if not seen and _begins_a_history(value) else _format_of(value)
        seen.append((place, value))
        if found or len(seen) == _LOOKED_AT:
            break
    return given or found or RECORDS, chain(seen, values)


def read_log(
    format: str, values: Iterable[tuple[str, Any]], skipped: Skipped, path: Path | None = None
) -> Iterator[LoggedRun]:
    if not (log := LOG_FORMATS.get(format)):
        # One whose first line is still being written cannot be recognised yet.
        if all(isinstance(value, Broken) and value.is_cut_off for _, value in values):
            return iter(())
        raise InvalidInputError("it is not an agent's log")
    runs = log.read(_readable(log, values, skipped) if log.grows else unbroken(values), skipped, path)
    return (run for run in runs if run.records)


def _begins_a_history(value: object) -> bool:
    """A file's values are whole histories, or the events of one."""
    return is_history(value) or is_history([value])


def _format_of(value: object) -> str | None:
    if not isinstance(value, dict):
        return None
    if "records" in value or ("role" in value and "text" in value):
        return RECORDS
    if is_export(value):
        return OTLP
    return next((name for name, log in LOG_FORMATS.items() if log.recognises(value)), None)


def _readable(log: LogFormat, values: Iterable[tuple[str, Any]], skipped: Skipped) -> Iterator[tuple[str, Any]]:
    """A broken line costs only itself, and a last line without its end may be unfinished."""
    has_values = has_rows = False
    for place, value in values:
        if not isinstance(value, Broken):
            has_values, has_rows = True, has_rows or _format_of(value) == log.name
            yield place, value
        elif log.is_written_whole or not value.is_cut_off:
            skipped.broken.append(str(value.problem))
    if skipped.broken and not has_values:
        raise InvalidInputError(skipped.broken[0])
    if not has_rows:
        raise InvalidInputError(f"it holds no row in the format {log.name}: leave out --format, or name another")
