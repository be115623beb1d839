"""A file that cannot be read is refused with its name, the line and the cause."""

import gzip
import json

import pytest

from hardwon import InvalidInputError, TooLargeError
from hardwon.formats import json_values
from tests.transcripts import said

GOOD = json.dumps(said("hello"))
BODY = json.dumps({"records": [said("hello")]})


def second(**fields):
    return f"{GOOD}\n{json.dumps(said('hello') | fields)}\n"


REFUSALS = {
    "broken line": (f'{GOOD}\n\n{{"role": "user" "text": ""}}\n{GOOD}', "line 3, column 17: not valid JSON"),
    "half a last line": (f'{GOOD}\n{{"role": "us', "line 2, column 10: not valid JSON (Unterminated string"),
    "words after a value": (f"{GOOD}\n{GOOD} and so on", f"line 2, column {len(GOOD) + 2}: not valid JSON"),
    "broken document": (f"\n[\n  {GOOD},\n  oops\n]", "line 4, column 3: not valid JSON"),
    "endless nesting": ("[" * 100_000, "line 1: the JSON is nested too deeply"),
    "not an object": (f'{GOOD}\n"hello"', "line 2: expected a JSON object"),
    "unknown role": (second(role="robot"), "line 2: role: Input should be 'user', 'assistant'"),
    "no text": (second(text=None), "line 2: text: Field required"),
    "ambiguous date": (second(timestamp="01/02/2026"), "line 2: timestamp: write the time in ISO 8601"),
    "impossible date": (second(timestamp="2026-02-30T09:00:00Z"), "line 2: timestamp: write the time in ISO 8601"),
    "seconds or milliseconds": (second(timestamp=1772442000), "line 2: timestamp: write the time in ISO 8601"),
    "misspelt field": (second(exit_cod=1), "line 2: unknown field 'exit_cod': did you mean 'exit_code'?"),
    "item of an array": (json.dumps([said("hello"), said("hello", "robot")], indent=1), "line 6, item 2: role:"),
    "record of a body": (f"{BODY}\n{BODY.replace('assistant', 'robot')}", "line 2: records[0].role:"),
    "body after records": (f"{GOOD}\n{BODY}", "line 2: ingest bodies and single records are mixed"),
    "record after bodies": (f"{BODY}\n{GOOD}", "line 2: ingest bodies and single records are mixed"),
    "UTF-16": (GOOD.encode("utf-16"), "line 1: it is not UTF-8 text; save it as UTF-8"),
    "Latin-1": (GOOD.replace("hello", "café").encode("latin-1"), "line 1: it is not UTF-8 text; save it as UTF-8"),
    "cut gzip": (gzip.compress(GOOD.encode())[:-12], "the compressed data is damaged or cut off"),
}


@pytest.mark.parametrize("fault", REFUSALS)
def test_a_refusal_names_the_place_and_the_cause(read, fault):
    content, message = REFUSALS[fault]
    with pytest.raises(InvalidInputError) as refusal:
        read(content)
    assert str(refusal.value).startswith(f"run.jsonl: {message}")


def test_a_refusal_does_not_repeat_the_value(read):
    with pytest.raises(InvalidInputError) as refusal:
        read(second(role="hunter2", exit_code="hunter2"))
    assert "hunter2" not in str(refusal.value)


def test_the_size_limit_is_for_a_value_and_not_for_the_file(read, monkeypatch):
    monkeypatch.setattr(json_values, "_MOST", 100)
    assert len(read(f"{GOOD}\n" * 10)[0].records) == 10
    with pytest.raises(TooLargeError, match="line 2: one JSON value is over"):
        read(second(text="x" * 100))
