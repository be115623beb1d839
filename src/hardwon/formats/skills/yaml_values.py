"""Read YAML as lists, mappings and text, so that `no` and `1.10` stay as they were written."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import yaml

from hardwon.model.problems import InvalidInputError, TooLargeError

_MOST_VALUES = 100_000
"""With each alias counted as what it stands for."""


def yaml_values(text: str, first_line: int = 1) -> list[Any]:
    """The documents that are not empty."""
    seen, text = count(), text.replace("\xa0", " ")  # as copied from a web page
    try:
        documents = [_value(node, seen, first_line) for node in yaml.compose_all(text, yaml.SafeLoader)]
    except yaml.MarkedYAMLError as error:
        marks = [mark.line + first_line for mark in (error.context_mark, error.problem_mark) if mark]
        lines = " to ".join(map(str, dict.fromkeys(marks)))
        hint = " Put quotes round a text that holds a colon." if "mapping values" in str(error.problem) else ""
        raise InvalidInputError(f"line {lines}: the YAML is broken: {error.problem}.{hint}") from None
    except yaml.reader.ReaderError as error:
        line = first_line + text.count("\n", 0, error.position)
        raise InvalidInputError(f"line {line}: YAML cannot hold this control character") from None
    except RecursionError:
        raise InvalidInputError("the YAML is nested too deeply") from None
    return [document for document in documents if document is not None]


def _value(node: yaml.Node, seen: Iterator[int], first_line: int) -> Any:
    if next(seen) > _MOST_VALUES:
        raise TooLargeError(f"the YAML holds over {_MOST_VALUES:,} values; split the file")
    if isinstance(node, yaml.ScalarNode):
        return None if node.tag.endswith(":null") else node.value.strip()
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, seen, first_line) for item in node.value]
    fields: dict[str, Any] = {}
    for key, value in node.value:
        line = key.start_mark.line + first_line
        if not isinstance(key, yaml.ScalarNode):
            raise InvalidInputError(f"line {line}: put quotes round a text that begins with a bracket")
        if key.value in fields:
            raise InvalidInputError(f"line {line}: {key.value} is given twice")
        fields[key.value] = _value(value, seen, first_line)
    return {**fields.pop("<<"), **fields} if isinstance(fields.get("<<"), dict) else fields
