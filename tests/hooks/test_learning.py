"""What reaches the store, and what waits on disk."""

import pytest

from hardwon.hooks import outages, spool
from hardwon.hooks.background.learning import learn
from hardwon.importing import import_log
from tests.logs import ClaudeLog
from tests.transcripts import NO_UPSTREAM


def fail(agent):
    agent.prompt("Publish the branch")
    agent.bash("git push", NO_UPSTREAM.format("cart"), 128)


@pytest.mark.parametrize("keeps_transcript", [True, False])
def test_a_fix_spans_two_turns(claude, memory, keeps_transcript):
    agent = claude(keeps_transcript=keeps_transcript)
    fail(agent)
    agent.stop()
    agent.bash("git push -u origin cart", "* [new branch] cart -> cart")
    agent.fire("SessionEnd", reason="other")
    assert [(fix.project, fix.steps) for fix in memory.fixes().fixes] == [("shop", ["git push -u origin cart"])]
    assert (memory.status().runs, memory.status().records) == (1, 3)


def test_importing_the_transcript_later_adds_nothing(claude, memory):
    agent = claude()
    fail(agent)
    agent.stop()
    assert import_log(memory, agent.transcript).statuses == []


def test_a_session_stays_in_its_project_wherever_it_goes_and_whoever_delivers_it(claude, memory, monkeypatch):
    monkeypatch.setattr("hardwon.hooks.launching.launch", lambda _: None)
    agent = claude()
    fail(agent)
    agent.folder = claude("two", project="blog").folder
    agent.stop()
    monkeypatch.setenv("MEM_PROJECT", "wiki")
    learn()
    assert memory.status().projects == ["shop"]


def test_a_subagents_transcript_is_learned(claude, memory, tmp_path):
    own = ClaudeLog(isSidechain=True, agentId="a1").failing().fixing().save(tmp_path / "agent-a1.jsonl")
    claude().fire("SubagentStop", agent_id="a1", agent_transcript_path=str(own))
    assert memory.fixes(project="shop").count == 1


def test_a_killed_agents_turn_is_learned_in_time(claude, memory, monkeypatch):
    fail(claude())
    claude("two").fire("SessionStart")
    assert memory.status().records == 0
    monkeypatch.setattr(spool, "_ABANDONED_SECONDS", 0)
    claude("two").fire("SessionStart")
    assert memory.status().records == 2


@pytest.mark.parametrize("keeps_transcript", [True, False])
def test_an_excluded_project_is_not_stored(claude, memory, keeps_transcript):
    agent = claude(exclude=("shop",), keeps_transcript=keeps_transcript)
    fail(agent)
    agent.stop()
    assert (memory.status().records, spool.due()) == (0, [])


def test_no_secret_reaches_the_spool_or_the_log(claude, memory, home):
    error = "psql: error: connection to postgres://app:hunter2@db/shop was refused"
    memory.add_fix(error, ["pg_ctl start"], project="shop")
    agent = claude(keeps_transcript=False)
    agent.prompt("Log in with password=hunter2")
    assert agent.bash("PGPASSWORD=hunter2 psql -h db", error, 2)
    written = b"".join(file.read_bytes() for file in (home / "hooks").rglob("*") if file.is_file())
    assert b"psql -h db" in written
    assert b"hunter2" not in written
    assert (home / "hooks").stat().st_mode & 0o077 == 0


def test_a_transcript_that_cannot_be_read_is_named_and_holds_up_no_other(claude, memory, monkeypatch):
    monkeypatch.setattr("hardwon.hooks.launching.launch", lambda _: None)
    broken, whole = claude("broken"), claude("whole")
    broken.transcript.write_text('{"role": "user", "text": "not a log of Claude Code"}\n')
    fail(whole)
    broken.stop()
    whole.stop()
    assert "broken.jsonl" in learn()
    assert [outage.work for outage in outages.current()] == ["learning"]
    assert (memory.status().records, spool.due()) == (2, [])


def test_what_waits_for_one_tenant_is_not_delivered_to_another(claude, monkeypatch):
    monkeypatch.setattr("hardwon.hooks.launching.launch", lambda _: None)
    claude().stop()
    assert spool.due()
    monkeypatch.setenv("MEM_TENANT", "other")
    assert not spool.due()


def test_steps_with_no_prompt_before_them_and_no_end_are_learned_in_time(claude, memory, monkeypatch):
    claude(keeps_transcript=False).bash("git push", NO_UPSTREAM.format("cart"), 128, agent_id="a1")
    monkeypatch.setattr(spool, "_ABANDONED_SECONDS", 0)
    claude("two").fire("SessionStart")
    assert memory.status().records == 1
