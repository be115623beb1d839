"""People's turns for the distiller to read."""

import time

from tests.transcripts import said


def tell(memory, *texts, project="shop", run="run-1"):
    records = [record for text in texts for record in (said(text, "user"), said("Done."))]
    memory.ingest(records, project=project, run_id=run)


def tell_projects(memory, count):
    """A batch holds one project, so each of these is a call."""
    for number in range(count):
        tell(memory, f"Please rename the banner of site {number} for me", project=f"site-{number}")


def many(count):
    return [f"Please move the button of page {number} to the left side" for number in range(count)]


def unread(memory):
    return memory.distill(dry_run=True).unread.turns


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
