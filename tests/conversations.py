"""Conversations in which a person teaches, and a model's answers."""

import json
import re

from hardwon.model import operations as op
from tests.transcripts import said

PNPM = "Always use pnpm, never npm."
REFUSED = (
    "The user doesn't want to proceed with this tool use. The tool use was rejected. "
    "To tell you how to proceed, the user said:\n{}"
)


def tell(memory, *words, day=1, **fields):
    """A conversation of its own."""
    records = [said(one, "user") if isinstance(one, str) else one for one in words]
    dated = [{**one, "timestamp": f"2026-03-{day:02}T09:00:{at:02}Z"} for at, one in enumerate(records)]
    return memory.ingest(dated, **{"run_id": f"day-{day}", **fields})


def lessons(memory, *statuses):
    pages = (memory.query(entity_type="correction", status=one) for one in statuses or ("proposed", "active"))
    return sorted((memory.get(one.id) for page in pages for one in page.results), key=lambda one: one.timestamp)


def next_batch(memory, reader="laptop", **fields):
    return memory._call(op.NEXT_BATCH, reader=reader, **fields).batch


def answer(memory, batch, *claims):
    return memory._call(op.ANSWER_BATCH, id=batch.id, answer=json.dumps({"lessons": claims}))


def claim(lesson, quote, turn=1, **fields):
    return {"lesson": lesson, "said": [{"turn": turn, "quote": quote}], **fields}


def label_in(batch, lesson):
    return re.search(rf'^(\w+) "{re.escape(lesson)}"$', batch.prompt, re.MULTILINE)[1]
