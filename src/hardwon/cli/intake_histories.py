"""Recognise and read a file that holds Temporal histories."""

import re
import sys
from pathlib import Path

from hardwon.cli.uploads import label_of
from hardwon.formats.files import open_text
from hardwon.formats.json_values import json_values, unbroken
from hardwon.formats.temporal import is_history, read_history
from hardwon.model.evidence import Ingest
from hardwon.model.problems import InvalidInputError

TEMPORAL = "temporal"
"""As `--format` names it."""

_LOOKED_AT = 256 * 1024
_EVENT = re.compile(r'(?i)"event_?id"\s*:')


def holds_history(path: Path) -> bool:
    """A pipe is not looked at, since it can be read only once."""
    if str(path) == "-" or not path.is_file():
        return False
    with open_text(path, str(path)) as text:
        if not _EVENT.search(text.read(_LOOKED_AT)):
            return False
        text.seek(0)
        _, first = next(json_values(text))
    return is_history(first) or is_history([first])


def read_histories(path: Path, overrides: dict[str, str]) -> list[Ingest]:
    if {"ingest_id", "run_id"} & overrides.keys():
        raise InvalidInputError("a history names its own run: leave out --ingest-id and --run-id")
    with open_text(sys.stdin.buffer if str(path) == "-" else path, label_of(path)) as text:
        values = [value for _, value in unbroken(json_values(text))]
        # The values are whole histories, or the events of one.
        histories = values if values and is_history(values[0]) else [values]
        if not all(map(is_history, histories)):
            raise InvalidInputError("it is no Temporal history: export one with `temporal workflow show -o json`")
        return [read_history(history).model_copy(update=overrides) for history in histories]
