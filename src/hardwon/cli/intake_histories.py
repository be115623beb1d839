"""Read the values of a file that holds Temporal histories."""

from collections.abc import Iterable
from typing import Any

from hardwon.formats.json_values import unbroken
from hardwon.formats.temporal import is_history, read_history
from hardwon.model.evidence import Ingest
from hardwon.model.problems import InvalidInputError


def read_histories(placed: Iterable[tuple[str, Any]], overrides: dict[str, str]) -> list[Ingest]:
    if {"ingest_id", "run_id"} & overrides.keys():
        raise InvalidInputError("a history names its own run: leave out --ingest-id and --run-id")
    values = [value for _, value in unbroken(placed)]
    histories = values if values and is_history(values[0]) else [values]
    if not all(map(is_history, histories)):
        raise InvalidInputError("it is no Temporal history: export one with `temporal workflow show -o json`")
    return [read_history(history).model_copy(update=overrides) for history in histories]
