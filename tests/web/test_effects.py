"""The Overview's answer to "Does it help?"."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from hardwon import Guard, Memory
from tests.store.traces import every_row
from tests.teaching import taught
from tests.transcripts import failed, installing, ran, said

pytestmark = pytest.mark.database("sqlite", "postgresql")


def ago(**span):
    return datetime.now(UTC) - timedelta(**span)


def figures(web, query=""):
    return re.search(r"Does it help\? (.*?) \d+ errors? met", web.read(f"/?{query}"))[1]


def test_what_hooks_report_is_counted_once_for_its_period_and_project(web, memory):
    fix = memory.add_fix("error: no hay", ["make hay"])
    shown = {"kind": "fix", "characters": 300, "memory_id": fix.id, "timestamp": ago(days=1), "followed": "pending"}
    memory.report_showings([shown | {"id": "a"}, shown | {"id": "b"}, shown | {"id": "old", "timestamp": ago(days=9)}])
    later = [shown | {"id": "a", "followed": "worked"}, shown | {"id": "b", "followed": "failed"}, shown | {"id": "a2"}]
    assert (memory.report_showings(later).updated, memory.report_showings(later).unchanged) == (2, 3)
    memory.report_showings([shown | {"id": "a"}], project="zoo")
    with Memory(tenant="acme") as theirs:
        theirs.report_showings([shown | {"id": "c"}])
    assert figures(web, "days=7&project=default").startswith("3 shown to agents About 300 tokens. 2 followed 1 worked.")
    assert figures(web).startswith("5 shown to agents About 500 tokens.")
    assert len(web.links("/cases?figure=followed", f"/items/{fix.id}")) == 2
    assert "hay" not in web.read("/cases?tenant=acme")


def test_a_case_leads_to_its_call_and_is_marked_wrong_and_right_again(web, memory):
    fix = memory.add_fix("error: no hay", ["make hay"])
    note = memory.remember("Pnpm", "Use pnpm.", guard=Guard(never="npm"), verified=True)
    then = ago(hours=1)
    calls = [failed("npm ci", "Stopped", timestamp=then - timedelta(seconds=2)), ran("make farm", timestamp=then)]
    memory.ingest(calls, run_id="run")
    case = {"characters": 90, "timestamp": then, "run_id": "run"}
    memory.report_showings(
        [
            case | {"id": "a", "kind": "fix", "memory_id": fix.id},
            case | {"id": "b", "kind": "stop", "memory_id": note.id},
        ]
    )
    assert ("$ make farm" in web.read("/cases"), "$ npm ci" in web.read("/cases?figure=stopped")) == (True, True)

    for cases in ("/cases", "/cases?figure=stopped"):
        web.press(cases, "Wrong")
    assert (memory.get(fix.id).fix.failures, figures(web).count("1 marked wrong")) == (1, 2)
    assert "stopped a call that it should not have" in web.read("/review")
    for cases in ("/cases", "/cases?figure=stopped"):
        web.press(cases, "Unmark")
    assert (memory.get(fix.id).fix.failures, memory.get(note.id).needs_review) == (0, None)


def test_a_lesson_that_is_said_again_is_counted_unless_a_person_says_that_it_was_not(web, memory):
    lesson = taught(memory, at=[ago(days=12).isoformat(), ago(days=10).isoformat()])
    memory.edit(lesson.id, status="active")
    taught(memory, at=[datetime.now(UTC).isoformat()])
    assert figures(web).endswith("2 said again 1 after the lesson was approved.")
    assert figures(web, "days=7").endswith("1 said again 1 after the lesson was approved.")
    web.press("/cases?figure=repeated", "Not this lesson")
    assert figures(web).endswith("1 said again 0 after the lesson was approved.")


def test_a_service_counts_its_own_answers_and_keeps_no_word_of_the_questions(web, memory, service):
    memory.ingest([said("Start it", "user"), *installing()])
    memory.remember("Pnpm", "Use pnpm.", kind="correction", guard=Guard(never="npm"), verified=True)
    service.answer_counter.is_on = True
    question = {"error": "okapi\n" + installing()[0]["text"], "command": "python app.py"}
    answer = web.post("/memory/context", json=question).json()
    web.post("/memory/context", json=question | {"counted": False})
    web.send_form("/ask", **question)
    brief = web.post("/memory/brief", json={}).json()
    for command in ("npm i okapi", "ls okapi"):
        web.post("/memory/check", json={"command": command})
    web.post("/memory/outcomes", json={"memory_id": answer["matches"][0]["id"], "success": True})
    tokens = round(len(answer["tier_1"] + brief["text"]) / 3)
    assert figures(web).startswith(f"2 shown to agents About {tokens} tokens. 1 followed 1 worked. 1 stopped")
    assert "okapi" not in repr(every_row())
