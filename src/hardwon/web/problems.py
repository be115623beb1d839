"""Refusals, in the words of a page and not of the API."""

import re

from pydantic_core import ErrorDetails

_OF_A_FIELD = {
    "missing": "fill this in",
    "string_too_short": "fill this in",
    "string_too_long": "use at most {max_length:,} characters",
    "too_short": "give at least one",
    "too_long": "give at most {max_length:,}",
    "float_parsing": "write a number, such as 0.5",
    "int_parsing": "write a whole number",
    "bool_parsing": "write true or false",
    "greater_than_equal": "use {ge:g} or more",
    "less_than_equal": "use {le:g} or less",
    "literal_error": "choose {expected}",
}
_REWORDED = [
    (re.compile(pattern), words)
    for pattern, words in {
        r"^cursor: .*": "this list has no such page",
        r"^it is blank$": "fill this in",
        r"^no ingest": "no run",
        r"^ingest (.* is in several projects .*): .*": r"run \1: choose one",
        r": take (one|it) from .*": ". It may have been erased",
        r": name one of them in `project`": "",
        r": read it at /memory/items": "",
        r"; report its outcome, or write": ". Say on its page whether it worked, or write",
    }.items()
]


def of_field(error: ErrorDetails) -> str:
    plainer = _OF_A_FIELD.get(error["type"])
    return plainer.format(**error.get("ctx", {})) if plainer else error["msg"].removeprefix("Value error, ")


def in_plain_words(problem: str) -> str:
    for pattern, words in _REWORDED:
        problem = pattern.sub(words, problem)
    return problem[:1].upper() + problem[1:] + ("" if problem.endswith((".", "?")) else ".")
