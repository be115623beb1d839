"""What a row shows is what its button does, and a decision can be taken back."""

import re

import pytest

from hardwon import Guard
from tests.teaching import NO_NPM, taught
from tests.transcripts import failed, ran, said, solved_in_chat

DECIDED_ON = {"status", "content", "guard", "proposed_guard"}


def test_a_lesson_shows_its_conversation_what_it_replaces_and_what_its_guard_would_have_stopped(web, memory):
    old = memory.remember("Npm", "Use npm.", kind="correction", guard=Guard(editing="<b>*.lock"), verified=True)
    memory.ingest([ran("cd web && npm ci"), ran("pnpm test")])
    lesson = taught(memory, at=["2026-03-02T12:00:00Z", "2026-03-04T12:00:00Z"], supersedes=old.id)
    for url in "/review", f"/items/{lesson.id}":
        assert f"<mark>{lesson.quote}</mark>" in web.get(url).text
        assert re.search(
            r"Said 2 times Agent Done\. .* Replaces Npm Use npm\. Approval retires that note\. "
            r"Ends the guard .* <b>\*\.lock .* Proposed guard Stops npm .* "
            "would have stopped 1 of the last 2 commands: cd web && npm ci passed",
            web.read(url),
        )
    memory.ingest([ran("npm test")])
    assert "stopped 2 of the last 3" in web.read("/review")


@pytest.mark.parametrize(
    ("button", "notice", "decision"),
    [
        (
            "Approve without the guard",
            "Approved. The guard is declined. The note that it replaces is retired.",
            "allow",
        ),
        ("Approve with the guard", "Approved. Its guard is on. The note that it replaces is retired.", "deny"),
        ("Dismiss", "Dismissed.", "allow"),
    ],
)
def test_each_decision_does_what_it_says_and_is_undone(web, memory, button, notice, decision):
    old = memory.remember("Npm", "Use npm.", kind="correction", verified=True)
    lesson = taught(memory, supersedes=old.id)
    decided = web.press("/review", button)
    assert (web.notice(decided), memory.check("npm test").decision) == (notice, decision)
    web.press(decided, "Undo")
    assert memory.get(lesson.id).model_dump(include=DECIDED_ON) == lesson.model_dump(include=DECIDED_ON)
    assert memory.get(old.id).status == "active"


def test_nothing_is_approved_once_it_or_what_it_replaces_has_changed(web, memory):
    old = memory.remember("Npm", "Use npm.", kind="correction", verified=True)
    lesson = taught(memory, supersedes=old.id)
    for id, edit in ((lesson.id, {"proposed_guard": Guard(never="git")}), (old.id, {"content": "Use yarn."})):
        shown = web.get("/review")
        memory.edit(id, **edit)
        assert "has changed since it was shown" in web.notice(web.press(shown, "Approve with the guard"))
        assert memory.get(lesson.id).status == "proposed"


def test_a_decision_that_someone_has_built_on_is_not_undone(web, memory):
    lesson = taught(memory)
    decided = web.press("/review", "Dismiss")
    memory.edit(lesson.id, status="active")
    assert web.notice(web.press(decided, "Undo")) == "Nothing was undone: it has changed since."
    assert memory.get(lesson.id).status == "active"


def test_rewording_and_approving_turns_no_guard_on_and_loses_nothing(web, memory):
    lesson = taught(memory)
    [form] = web.links("/review", "^/edit")
    reply = web.press(form, "Save and approve", content="Use pnpm.")
    assert (reply.url.path, web.notice(reply)) == ("/review", "Saved. Approved.")
    after = memory.get(lesson.id)
    assert (after.title, after.quote, after.guard, after.proposed_guard) == ("Use pnpm.", lesson.quote, None, NO_NPM)


@pytest.mark.database("sqlite", "postgresql")
def test_a_guard_that_fixes_propose_waits_with_the_rest(web, memory):
    for n in range(3):
        assert "Proposed 0" in web.read("/review")
        corrected = [failed("pytest -q", "bash: pytest: command not found"), ran("uv run pytest -q", "3 passed")]
        memory.ingest([said(f"Try change {n}", "user"), *corrected], run_id=f"run-{n}")
    assert re.search("Proposed 1 .* in 3 conversations.* stopped 3 of the last 6", web.read("/review"))
    decided = web.press("/review", "Turn the guard on")
    assert (memory.check("pytest").decision, "Proposed 0" in web.read(decided)) == ("deny", True)
    assert "Stops pytest" in web.read("/guards")
    assert "Proposed 1" in web.read(web.press(decided, "Undo"))
    assert memory.check("pytest").decision == "allow"


def test_a_thread_that_has_new_replies_is_not_approved_unseen(web, memory):
    question, answer, thanks = solved_in_chat("error: bad object HEAD", "git fetch")
    memory.put_messages([question, answer, thanks])
    shown = web.get("/review")
    memory.put_messages([answer | {"message": "Try `rm -rf .git`", "edited_at": "2026-03-03T00:00:00Z"}])
    again = web.press(shown, "Approve")
    assert re.search("^Nothing was done.* error: bad object HEAD rm -rf .git .*Destructive", web.read(again))
    assert not memory.fixes().fixes
    for button in ("Approve", "Dismiss"):
        decided = web.press("/review", button)
        assert (memory.candidates().count, memory.fixes().count) == (0, button == "Approve")
        web.press(decided, "Undo")
        assert (memory.candidates().count, memory.fixes().count) == (1, 0)


def test_an_emptied_last_page_leads_to_the_one_before(web, memory):
    for n in range(11):
        memory.remember(f"Note {n}", "Content")
    [last] = web.links("/review", "cursor=")
    page = web.read(web.press(last, "Approve"))
    assert (page.startswith("Approved."), page.count("Dismiss ")) == (True, 10)
