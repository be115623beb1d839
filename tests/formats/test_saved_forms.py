"""A run reads the same however it was saved."""

import gzip
import json
from datetime import UTC, datetime

import pytest

RECORDS = [
    {"role": "user", "text": "Déploie le café\u2028今", "timestamp": "2026-03-02T09:00:00Z", "source_position": 0},
    {"role": "tool_result", "text": "make ship\nshipped", "timestamp": "2026-03-02T09:00:05Z", "source_position": 1},
]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]
PLAIN = "\n".join(LINES) + "\n"
BODY = {"source": "transcript:test", "records": RECORDS}

FORMS = {
    "plain": PLAIN,
    "no last newline": PLAIN.rstrip(),
    "byte order mark": "\ufeff" + PLAIN,
    "joined files, each with a mark": "".join(f"\ufeff{line}\n" for line in LINES),
    "joined files without a last newline": "".join(LINES),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "blank lines and indents": "\n \n  " + "\n\n\t".join(LINES) + "\n\n",
    "roles in capitals": PLAIN.replace('"user"', '"User"').replace('"tool_result"', '" TOOL_RESULT"'),
    "numbers in quotes": PLAIN.replace(": 1}", ': "1"}'),
    "other fields": PLAIN.replace("{", '{"model": "small", "cwd": null, '),
    "gzip": gzip.compress(PLAIN.encode()),
    "joined gzip files": b"".join(gzip.compress(f"{line}\n".encode()) for line in LINES),
    "array": json.dumps(RECORDS),
    "indented array": json.dumps(RECORDS, indent=2),
    "array with a record a line": "[" + ",\n".join(LINES) + "]",
    "indented records, as jq prints them": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "body": json.dumps(BODY),
    "indented body": json.dumps(BODY, indent=2),
    "array of bodies": json.dumps([BODY], indent=2),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_way_a_run_was_saved_changes_nothing(read, form):
    [ingest] = read(FORMS[form])
    assert ingest.model_dump(mode="json", exclude_none=True) == BODY


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-03-02T09:00:00Z",
        "2026-03-02t09:00:00z",
        "2026-03-02 09:00",
        "2026-03-02T18:00:00+09:00",
        "2026-03-02T04:00:00-0500",
        "2026-03-02T09:00:00.000000000Z",
        "20260302T090000Z",
    ],
)
def test_every_iso_spelling_is_the_same_instant(read, spelling):
    [ingest] = read(json.dumps({"role": "user", "text": "hello", "timestamp": spelling}))
    assert ingest.records[0].timestamp == datetime(2026, 3, 2, 9, tzinfo=UTC)


def test_each_body_is_an_ingest_of_its_own(read):
    bodies = [{"ingest_id": name, "project": "shop", "records": RECORDS} for name in ("a", "b")]
    ingests = read("\n".join(map(json.dumps, bodies)))
    assert [(one.ingest_id, one.project) for one in ingests] == [("a", "shop"), ("b", "shop")]


@pytest.mark.parametrize("content", ["", "\n \n", "\ufeff", "[]"])
def test_an_empty_file_holds_no_run(read, content):
    assert read(content) == []
