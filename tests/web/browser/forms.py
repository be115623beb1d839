"""Every form and button that changes anything, each with what it needs and how to count its effect."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field

from tests.teaching import taught
from tests.transcripts import failed, pushing, ran, said, solved_in_chat


@dataclass(frozen=True)
class Case:
    route: str
    page: str
    """`{}` stands for what `prepare` returns."""
    button: str
    prepare: Callable
    effects: Callable
    """How many times it has taken effect."""
    typed: dict = field(default_factory=dict)
    """By label. `{}` stands for a word that differs between the tabs."""
    rival: str | None = None
    """What the other tab presses, if not the same button."""
    told: str = "Nothing was done"
    """The other tab is. If that is the first tab's notice, both take effect."""
    before: str | None = None
    """A button that brings this one."""


def nothing(memory, home):
    return ""


def note(memory, home):
    return memory.remember("Hay", "Dry it", id="it", verified=True).id


def fix(memory, home):
    return memory.add_fix("error: no hay", ["make hay"], id="it").id


def procedure(memory, home):
    memory.remember("Hay is mine", "Dry it", verified=True)
    memory.remember("Hay is theirs", "Dry it", verified=True)
    return memory.add_procedure("Ship", id="it", steps=["build"]).id


def linked(memory, home):
    memory.link(procedure(memory, home), memory.query("mine").results[0].id)


def lesson(memory, home):
    return taught(memory).id


def corrections(memory, home):
    for n in range(3):
        steps = [failed("pytest -q", "bash: pytest: command not found"), ran("uv run pytest -q", "3 passed")]
        memory.ingest([said(f"Try change {n}", "user"), *steps], run_id=f"run-{n}")


def thread(memory, home):
    memory.put_messages(solved_in_chat("error: no hay", "make hay"))
    return memory.candidates().candidates[0].id


def dismissed(memory, home):
    return memory.dismiss(thread(memory, home)).id


def showing(memory, home):
    memory.report_showings(
        [{"id": "a", "timestamp": "2999-01-01", "kind": "fix", "characters": 9, "memory_id": fix(memory, home)}]
    )


def run(memory, home):
    memory.ingest(pushing(), ingest_id="run")


def failed_job(memory, home):
    job = memory.ingest(pushing(), ingest_id="run").job_id
    with closing(sqlite3.connect(home / "hardwon.db")) as store, store:
        store.execute("UPDATE jobs SET status = 'failed', due_at = NULL WHERE id = ?", [job])


def stored(entity_type, status="active"):
    return lambda memory: memory.query(entity_type=entity_type, status=status).count


def gone(entity_type):
    return lambda memory: not stored(entity_type)(memory)


def edits(memory):
    return len(memory.get("it").versions) - 1


def outcomes(memory):
    return len(memory.get("it").outcomes)


def guards(memory):
    return memory.guards().count


def threads(state):
    return lambda memory: memory.candidates(state=state).count


def is_retried(memory):
    return memory.ingest_status("run").status != "failed"


CONFLICT = "It was changed after you opened this form"
CASES = {
    "new note": Case(
        "/notes/new",
        "/notes/new",
        "Save note",
        nothing,
        stored("learning"),
        {"Title": "{}", "Content": "{}"},
        told="Saved.",
    ),
    "new fix": Case(
        "/fixes/new",
        "/fixes/new",
        "Save fix",
        nothing,
        stored("fix"),
        {"Error": "error: {}", "Command": "make {}"},
        told="Saved.",
    ),
    "new procedure": Case(
        "/procedures/new",
        "/procedures/new",
        "Create procedure",
        nothing,
        stored("procedure"),
        {"Goal": "{}"},
        told="Saved.",
    ),
    "edit a note": Case("/edit", "/edit/it", "Save", note, edits, {"Context": "{}"}, told=CONFLICT),
    "edit a fix": Case("/edit", "/edit/it", "Save", fix, edits, {"Command": "make {}"}, told=CONFLICT),
    "edit a procedure": Case("/edit", "/edit/it", "Save", procedure, edits, {"Action": "make {}"}, told=CONFLICT),
    "outcome": Case("/items", "/items/it", "Worked", fix, outcomes, {"Note": "{}"}, told="Recorded that it worked."),
    "link": Case(
        "/items",
        "/items/it",
        "Link",
        procedure,
        lambda memory: len(memory.get("it").links),
        {"Title or id of a fix, note or procedure": "is {}"},
        told="Linked.",
    ),
    "unlink": Case("/unlink", "/items/it", "Unlink", linked, lambda memory: not memory.get("it").links),
    "approve": Case("/decide", "/review", "Approve with the guard", lesson, guards, rival="Dismiss"),
    "dismiss": Case(
        "/decide", "/review", "Dismiss", lesson, stored("correction", "retired"), rival="Approve with the guard"
    ),
    "undo": Case(
        "/undo",
        "/review",
        "Undo",
        lesson,
        stored("correction", "proposed"),
        before="Dismiss",
        told="Nothing was undone",
    ),
    "guard": Case("/decide-guard", "/review", "Turn the guard on", corrections, guards, rival="Decline the guard"),
    "promote": Case("/threads", "/threads/{}", "Approve", thread, stored("fix"), {"Command": "make {}"}, told=CONFLICT),
    "approve a thread": Case("/threads", "/review", "Approve", thread, threads("promoted"), rival="Dismiss"),
    "dismiss a thread": Case("/dismiss", "/review", "Dismiss", thread, threads("dismissed"), rival="Approve"),
    "reopen": Case("/reopen", "/threads/{}", "Open it again", dismissed, threads("open")),
    "mark wrong": Case("/mark", "/cases", "Wrong", showing, outcomes),
    "retry": Case("/retry", "/runs/run", "Learn again", failed_job, is_retried),
    "erase": Case("/erase", "/erase/it", "Erase for good", note, gone("learning"), told="may have been erased"),
    "erase a run": Case(
        "/erase-run", "/erase-run/run", "Erase for good", run, gone("record"), told="may have been erased"
    ),
}
