"""Guards at Claude Code's calls and in `mem run`."""

import json
import os
import subprocess
import time

import pytest

from hardwon import Guard
from hardwon.advising.framing import RULES_FRAME
from hardwon.hooks import cues, enforced, guarding, log, outages
from hardwon.hooks.events import Call
from hardwon.hooks.replies import Reply
from tests.hooks.agent import MEM, git, hook

PNPM = Guard(never="npm", instead="pnpm")
TESTED = Guard(before="git commit", require="pytest")


@pytest.fixture
def teach(memory):
    def remember(guard, text="The lock file is pnpm's.", project="shop"):
        return memory.remember(text, text, kind="correction", guard=guard, verified=True, project=project)

    return remember


@pytest.fixture
def agent(claude):
    """It works in a real repository."""
    one = claude()
    git("init", cwd=one.folder)
    (one.folder / ".gitignore").write_text("*.log")
    (one.folder / "cart.py").write_text("")
    return one


def calls(agent, command):
    return agent.send("PreToolUse", tool_name="Bash", tool_input={"command": command})


def edits(agent, path, event="PostToolUse"):
    return agent.fire(event, tool_name="Edit", tool_input={"file_path": str(agent.folder / path)})


def before_call(command, cwd="/"):
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    return {"session_id": "one", "hook_event_name": "PreToolUse", "cwd": str(cwd), **call}


def test_a_stopped_agent_is_told_the_lesson_and_the_way_out_and_the_stop_is_logged(agent, teach, claude):
    note = teach(PNPM)
    reply = calls(agent, "cd web && npm ci")
    assert reply.decision == "deny"
    assert "The lock file is pnpm's.\n  Run this in its place: pnpm" in reply.reason
    assert calls(agent, "pnpm install && echo npm") == calls(claude(project="blog"), "npm ci") == Reply()
    assert [(one.kind, one.memory_id) for one in log.read()] == [("stop", note.id)]


def test_quiet_hooks_log_a_stop_and_make_none(claude, teach):
    teach(PNPM)
    assert calls(claude(quiet=True), "npm ci") == Reply()
    assert [(one.kind, one.quiet) for one in log.read()] == [("stop", True)]


def test_a_guard_holds_from_the_call_after_it_is_added_until_it_is_taken_off(agent, teach, memory, monkeypatch):
    monkeypatch.setattr(enforced, "FRESH_SECONDS", 0)
    assert calls(agent, "npm ci") == Reply()
    note = teach(PNPM)
    assert calls(agent, "npm ci").decision == "deny"
    memory.edit(note.id, guard=Guard())
    assert calls(agent, "npm ci") == Reply()


def test_an_agent_that_insists_is_handed_to_the_person_and_then_its_turn_ends(agent, teach):
    teach(PNPM)
    replies = [calls(agent, "npm ci") for _ in range(guarding.DENIALS + guarding.QUESTIONS + 1)]
    assert [one.decision for one in replies] == ["deny"] * 3 + ["ask"] * 3 + ["deny"]
    assert [one.ends_turn for one in replies] == [False] * 6 + [True]
    assert "tell the user" in replies[2].reason
    agent.prompt("Carry on")
    assert calls(agent, "npm ci").decision == "deny"


def test_an_agent_that_complies_each_time_is_in_no_loop(agent, teach):
    teach(TESTED)
    for _ in range(guarding.DENIALS + 2):
        edits(agent, "cart.py")
        assert calls(agent, "git commit -m a").decision == "deny"
        agent.bash("uv run pytest -q")
        assert calls(agent, "git commit -m a") == Reply()


def test_a_run_that_failed_was_masked_or_goes_on_has_not_passed(agent, teach):
    teach(TESTED)
    agent.bash("pytest")
    agent.bash("pytest", "1 failed", 1)
    agent.bash("pytest | tail", "3 passed")
    agent.bash("cd / && pytest")
    agent.fire("PostToolUse", tool_name="Bash", tool_input={"command": "pytest", "run_in_background": True})
    assert calls(agent, "git commit").decision == "deny"
    assert calls(agent, "pytest && git commit") == Reply()


def test_any_change_to_a_file_of_the_checkout_is_an_edit_and_nothing_else_is(agent, teach):
    teach(TESTED)
    agent.bash("pytest", agent_id="helper")
    time.sleep(0.02)  # files' times are coarse
    edits(agent, "../plan.md")
    (agent.folder / "server.log").write_text("ignored")
    git("add", ".", cwd=agent.folder)
    assert calls(agent, "git commit") == Reply()
    (agent.folder / "cart.py").write_text("changed behind the hooks' back")
    assert calls(agent, "git commit").decision == "deny"


def test_a_commit_in_another_repository_needs_no_run_in_this_one(agent, teach, tmp_path):
    teach(TESTED)
    assert calls(agent, f"cd {tmp_path}/scratch && git init && git commit") == Reply()
    assert calls(agent, f"(cd {tmp_path}); cd web && git commit").decision == "deny"


def test_a_note_is_shown_once_when_its_file_is_edited_and_again_after_compaction(agent, teach):
    teach(Guard(editing="migrations/*.sql"), "Never change a released migration.")
    assert edits(agent, "cart.py", "PreToolUse") == edits(agent, "../migrations/1.sql", "PreToolUse") == ""
    shown = edits(agent, "migrations/1.sql", "PreToolUse")
    assert shown.startswith(RULES_FRAME)
    assert "Never change a released migration." in shown
    assert edits(agent, "migrations/1.sql") == edits(agent, "migrations/2.sql", "PreToolUse") == ""
    agent.fire("SessionStart", source="compact")
    assert edits(agent, "migrations/2.sql", "PreToolUse") == shown


@pytest.mark.parametrize(
    ("guard", "tool", "cued", "other"),
    [
        (Guard(never="git push --force"), "Bash", "git -C a pu'sh' -f", "git push -u origin a"),
        (Guard(never="npm install"), "Bash", "npm i", "npm ci"),
        (Guard(never="pnpm run lint"), "Bash", "pnpm lint", "pnpm build"),
        (Guard(never="python"), "Bash", "py3 a", "ls"),
        (Guard(never="rm -rf data*"), "Bash", "/bin/rm -rf database", "ls data"),
        (Guard(editing="test_*.{py,js}"), "Write", "/a/test_cart.js", "/a/cart.js"),
    ],
)
def test_the_cues_rule_out_only_what_no_guard_can_concern(agent, teach, guard, tool, cued, other):
    teach(guard)
    calls(agent, "ls")
    made = [Call(one) if tool == "Bash" else Call(files=[one]) for one in (cued, other)]
    assert [cues.may_concern("before", call, str(agent.folder)) for call in made] == [True, False]


def test_the_hook_before_an_unguarded_call_loads_next_to_nothing(teach):
    teach(PNPM, project="default")
    reply = json.loads(hook(before_call("npm ci")).stdout)
    assert reply["hookSpecificOutput"].keys() == {"hookEventName", "permissionDecision", "permissionDecisionReason"}
    done = hook(before_call("git status"), python=["-X", "importtime"])
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.stdout == b""
    assert "hardwon.hooks.cues" in loaded
    assert loaded.isdisjoint({"hardwon.hooks.replies", "hardwon.programs", "socket"})


def test_a_call_goes_through_while_the_memory_is_down(serving, teach, monkeypatch):
    teach(PNPM, project="default")
    with serving() as (url, _):
        monkeypatch.setenv("MEMORY_SERVICE_URL", url)
        assert b'"deny"' in hook(before_call("npm ci")).stdout
    assert hook(before_call("npm ci")).stdout == b""
    assert [one.work for one in outages.current()] == ["asking"]


def test_no_hook_does_anything_for_the_distiller(teach, home, monkeypatch):
    teach(PNPM, project="default")
    monkeypatch.setenv("MEM_DISTILLING", "1")
    for name in ("SessionStart", "UserPromptSubmit", "PreToolUse", "Stop"):
        assert hook({**before_call("npm ci"), "hook_event_name": name, "prompt": "No, never"}).stdout == b""
    assert not (home / "hooks").exists()


def test_mem_run_stops_a_command_until_the_required_one_has_passed_through_it(checkout, teach):
    folder = checkout("shop", "cart")
    teach(Guard(before="touch ../done", require="git status"), "Look first.")

    def mem(*args):
        env = {**os.environ, "CI": "1"}
        return subprocess.run([*MEM, *args], cwd=folder, env=env, capture_output=True, text=True)

    stopped = mem("run", "--", "touch", "../done")
    assert (stopped.returncode, "Look first." in stopped.stderr, (folder / "../done").exists()) == (126, True, False)
    mem("run", "--", "git", "status")
    assert mem("check", "--", "touch", "../done").returncode == 0
    (folder / "new.py").write_text("")
    assert mem("check", "--", "touch", "../done").returncode == 2
