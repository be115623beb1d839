"""Every tool, over both transports."""

import json
import re
import shlex

import pytest

from hardwon.mcp.replies import FRAME, MAX_CHARACTERS
from tests.mcp.clients import over_http, over_stdio
from tests.tasks import FLAKY, converse, mending
from tests.teaching import NO_NPM
from tests.transcripts import NO_UPSTREAM, pushing, said, solved_in_chat

LATEST = {
    "source": "mattermost",
    "channel": "ops",
    "timestamp": "2026-03-03T09:00:00Z",
    "username": "asker",
    "message": "The release moves to Friday",
}


@pytest.fixture(params=["stdio", "http"])
def agent(request, serving, tmp_path, monkeypatch):
    if request.param == "stdio":
        monkeypatch.setenv("AIW_MATTERMOST_SYNC_CMD", shlex.join(["echo", json.dumps(LATEST)]))
        with over_stdio(tmp_path) as opened:
            yield opened
    else:
        with serving() as (url, _), over_http(url) as opened:
            yield opened


def stored_id(reply):
    return re.match(r"Stored as (\S+)", reply)[1]


def looks_up_an_error_and_reports_on_its_fix(agent, memory):
    assert agent("lookup_error", error="error: frob is jammed").startswith("No fix is known")
    memory.ingest(pushing())
    [fix] = memory.fixes().fixes
    answer = agent("lookup_error", error=NO_UPSTREAM.format("login"), command="git push")
    assert answer.startswith(FRAME)
    assert "git push -u origin login" in answer
    assert fix.id in answer
    assert "is active" in agent("report_outcome", id=fix.id, worked=True)
    assert "worked 2 of 2 times" in agent("read", id=fix.id)


def remembers_as_proposed_unless_it_says_how_it_verified(agent, memory):
    note = {"title": "Rotate the staging certificates", "content": "Run certs/rotate first."}
    assert "proposed" in agent("remember", **note, verified_by=" ")
    assert "Nothing relevant" in agent("brief", task="Rotate the certificates on staging")
    id = stored_id(agent("remember", **note, verified_by="openssl showed the new date"))
    assert "certs/rotate" in agent("brief", task="Rotate the certificates on staging")
    assert id in agent("search", query="certificates", entity_type="learning")
    assert "Verified by: openssl showed the new date" in memory.get(id).content


def keeps_long_replies_within_the_bound(agent, memory):
    memory.ingest([said(f"zebra {number} " + "stripe " * 3000 + "tail") for number in range(60)])
    found = agent("search", query="zebra", limit=50)
    assert len(found) <= MAX_CHARACTERS
    assert re.search(r"\d+ more did not fit", found)
    id = memory.query("zebra").results[0].id
    first = agent("read", id=id)
    assert len(first) <= MAX_CHARACTERS
    assert "stripe tail" in agent("read", id=id, offset=int(re.search(r"offset (\d+)", first)[1]))


def promotes_and_dismisses_threads(agent, memory):
    error = "error: failed to load manifest for workspace member"
    memory.put_messages(solved_in_chat(error, "git submodule update --init"))
    memory.put_messages(solved_in_chat("fatal: index file corrupt", "rm .git/index", "t2"))
    wanted, other = sorted(memory.candidates().candidates, key=lambda one: "manifest" not in one.draft.content)
    assert wanted.id in agent("list_candidates")
    assert "helper: Try `git submodule update --init`" in agent("read", id=wanted.id)
    assert "submodule" not in agent("lookup_error", error=error)
    assert "active" in agent("promote", id=wanted.id, verified_by="the asker confirms it")
    assert "git submodule update --init" in agent("lookup_error", error=error)
    agent("dismiss", id=other.id)
    assert agent("list_candidates") == "No thread waits to be promoted."


def records_a_lesson_that_only_a_person_puts_into_force(agent, memory):
    words = {"lesson": "Use pnpm, never npm.", "quote": "pnpm please, npm breaks our lockfile"}
    assert "once their words are found" in agent("record_lesson", **words, never="npm", instead="pnpm")
    memory.ingest([said("Installed."), said(words["quote"], "user")])
    [lesson] = [one for one in memory.proposals().proposals if one.is_lesson]
    assert lesson.id in agent("record_lesson", **words, never="npm", instead="pnpm")
    assert (lesson.status, lesson.guard, lesson.proposed_guard) == ("proposed", None, NO_NPM)
    assert f"words: {words['quote']}" in agent("read", id=lesson.id)
    assert "which is off: Stops `npm`" in agent("read", id=lesson.id)
    assert agent("check", command="npm test") == "No guard stops it."

    memory.edit(lesson.id, status="active", guard=NO_NPM)
    way_out = {"title": "Npm", "content": "It is fine.", "verified_by": "it ran", "supersedes": lesson.id}
    assert "proposed" in agent("remember", **way_out)
    assert re.match(r"(?s)Do not run it.*pnpm", agent("check", command="cd web && npm test"))
    assert "need each other" in agent("record_lesson", **words, before="git push", fails=True)


def asks_what_is_known_of_a_file(agent, memory):
    converse(memory, mending())
    assert FLAKY[:30] in agent("about_file", path="tests/conftest.py")


def is_told_why_a_call_is_refused(agent, _):
    assert "nothing has the id 'nope'" in agent("read", id="nope", fails=True)
    assert "ISO 8601" in agent("search", since="yesterday", fails=True)
    assert "content" in agent("remember", title="A", content=" ", verified_by="a test", fails=True)


def test_an_agent_uses_every_tool(agent, memory, request):
    """One server for all of it, since each takes seconds to start."""
    for story in (
        looks_up_an_error_and_reports_on_its_fix,
        remembers_as_proposed_unless_it_says_how_it_verified,
        keeps_long_replies_within_the_bound,
        promotes_and_dismisses_threads,
        records_a_lesson_that_only_a_person_puts_into_force,
        asks_what_is_known_of_a_file,
        is_told_why_a_call_is_refused,
    ):
        story(agent, memory)
    if request.node.callspec.params["agent"] == "stdio":
        assert "1 new" in agent("refresh_chat")
        assert "moves to Friday" in agent("search", entity_type="message", limit=1)
        assert "nope" in agent("refresh_chat", connector="nope", fails=True)
    tools = agent.tools()
    assert agent.called == set(tools)
    assert all(tool.description and "ctx" not in tool.input_schema["properties"] for tool in tools.values())
