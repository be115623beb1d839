"""Conversations in which an agent does some work."""

import json

from tests.transcripts import failed, ran, said

ROOT = "/home/dev/shop"
FLAKY = "Why does the checkout timeout test fail now and then?"
CAUSE = "The fixture shares one frozen clock between workers, so the timeout fires early when two run at once."


def edited(path, before="old", after="new", root=ROOT):
    arguments = {"file_path": f"{root}/{path}", "old_string": before, "new_string": after}
    return ran(json.dumps(arguments), "The file has been updated.", tool="Edit", cwd=root)


def read(path):
    return ran(json.dumps({"file_path": f"{ROOT}/{path}"}), "1\tcode", tool="Read", cwd=ROOT)


def committed(commit="1a2b3c4"):
    return ran("git commit -am 'Mend it'", f"[main {commit}] Mend it\n 1 file changed", cwd=ROOT)


def mending(request=FLAKY, conclusion=CAUSE, path="tests/conftest.py"):
    return [
        said(request, "user"),
        failed("pytest tests", "FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow", cwd=ROOT),
        read("src/checkout.py"),
        edited(path),
        ran("pytest tests", "12 passed in 0.4s", cwd=ROOT),
        said(conclusion),
    ]


def exporting():
    return [
        said("Export monthly invoices as spreadsheets for accountants", "user"),
        edited("src/invoices.py"),
        said("Invoices are now exported with one sheet for each month."),
    ]


def dated(records, day=1):
    return [{**one, "timestamp": f"2026-03-{day:02}T09:00:{at:02}Z"} for at, one in enumerate(records)]


def converse(memory, records, day=1, **fields):
    return memory.ingest(dated(records, day), **{"run_id": f"day-{day}", **fields})


def work_in(memory, **filters):
    """Oldest first."""
    return [memory.get(one.id) for one in reversed(memory.query(entity_type="work", **filters).results)]
