"""Tell which format a file is in, and read it if it is an agent's log."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import Any

from hardwon.formats.agents.atif import is_atif, read_atif
from hardwon.formats.agents.claude_code import is_claude_code, read_claude_code
from hardwon.formats.agents.codex import is_codex, read_codex
from hardwon.formats.agents.message_files import holds_messages, read_message_file
from hardwon.formats.agents.runs import LoggedRun, Skipped
from hardwon.formats.json_values import Broken, unbroken
from hardwon.model.problems import InvalidInputError

_LOOKED_AT = 100
"""How many values may come before the first that tells the format."""


class Format(StrEnum):
    RECORDS = "records"
    CLAUDE_CODE = "claude-code"
    CODEX = "codex"
    OPENAI = "openai"
    ANTHROPIC = "anthropic"
    ATIF = "atif"


def recognise(
    values: Iterator[tuple[str, Any]], given: Format | None = None
) -> tuple[Format, Iterator[tuple[str, Any]]]:
    """The format, and all the values again. What is in no format is left to the reader of records to refuse."""
    seen = []
    found = None
    for place, value in values:
        seen.append((place, value))
        if (found := _format_of(value)) or len(seen) == _LOOKED_AT:
            break
    return given or found or Format.RECORDS, chain(seen, values)


def read_log(format: Format, values: Iterable[tuple[str, Any]], skipped: Skipped) -> Iterator[LoggedRun]:
    if format in (Format.CLAUDE_CODE, Format.CODEX):
        read = read_codex if format is Format.CODEX else read_claude_code
        runs = read(_readable(format, values, skipped), skipped)
    else:
        runs = (read_atif if format is Format.ATIF else read_message_file)(unbroken(values), skipped)
    return (run for run in runs if run.records)


def _format_of(value: object) -> Format | None:
    if not isinstance(value, dict):
        return None
    if "records" in value or ("role" in value and "text" in value):
        return Format.RECORDS
    # The two APIs' lists have one reader, so they need not be told apart.
    signs = {Format.CODEX: is_codex, Format.CLAUDE_CODE: is_claude_code, Format.ATIF: is_atif}
    return next((format for format, fits in {**signs, Format.OPENAI: holds_messages}.items() if fits(value)), None)


def _readable(format: Format, values: Iterable[tuple[str, Any]], skipped: Skipped) -> Iterator[tuple[str, Any]]:
    """A broken line costs only itself, and a last line without its end is still being written."""
    has_rows = False
    for place, value in values:
        if not isinstance(value, Broken):
            has_rows = has_rows or _format_of(value) is format
            yield place, value
        elif not value.is_cut_off:
            skipped.broken.append(str(value.problem))
    if not has_rows:
        raise InvalidInputError(f"it holds no row of a {format} log: leave out --format, or name another")
