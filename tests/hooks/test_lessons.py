"""Lessons reach the agent as instructions, the agent learns how to record one, and the person hears what waits."""

import json

import pytest

from hardwon.advising.framing import FRAME, MAX_CHARACTERS, RULES_FRAME
from hardwon.hooks import teaching, waiting
from hardwon.hooks.agents import agent_named
from hardwon.hooks.spool import Trial
from tests.cli.conftest import Mem
from tests.hooks.agent import git

RULE = "Only patch releases while we are in beta."


@pytest.fixture
def teach(memory):
    def remember(text=RULE, *, kind="correction", verified=True):
        return memory.remember(text, text, kind=kind, verified=verified, project="shop")

    return remember


def test_a_lesson_is_an_instruction_and_the_rest_is_data(claude, teach):
    teach()
    teach("Patch releases in beta take an hour.", kind="learning")
    lines = claude().prompt("Make a patch release for the beta").splitlines()
    assert lines[:3] == [RULES_FRAME, f"[hardwon] {RULE}", FRAME]


@pytest.mark.parametrize("source", ["compact", "clear"])
def test_what_was_lost_comes_back_and_what_was_kept_does_not(claude, teach, source):
    teach()
    agent = claude()
    first = agent.fire("SessionStart", source="startup")
    assert RULE in first
    assert first.endswith(teaching.HOW)
    assert agent.fire("SessionStart", source="resume") == ""
    assert agent.fire("SessionStart", source=source) == first


def test_many_lessons_stay_within_the_budget(claude, teach):
    for number in range(12):
        teach(f"Rule {number}: " + f"keep part{number} tidy, " * 30)
    assert 2000 < len(claude().fire("SessionStart", source="startup")) <= MAX_CHARACTERS


def test_a_lesson_that_was_written_into_the_instruction_file_is_not_said_again(claude, teach):
    teach()
    agent = claude()
    Mem()("brief", "--write", agent.folder / "CLAUDE.md", "--project", "shop")
    assert agent.fire("SessionStart", source="startup") == teaching.HOW


@pytest.mark.parametrize(
    ("prompt", "is_reminded"),
    [
        ("No, we use pnpm here.", True),
        ("That works, but don't commit unless I ask", True),
        ("From now on write the test first", True),
        ("Add a logout button", False),
        ("I don't know why it fails", False),
        ("Fix this:\n```\nnever reached\n```", False),
        ("<task-notification>Always done</task-notification>", False),
    ],
)
def test_the_agent_is_reminded_only_on_a_turn_that_looks_like_a_correction(claude, prompt, is_reminded):
    assert claude().prompt(prompt) == (teaching.REMINDER if is_reminded else "")


def test_the_person_and_not_the_agent_hears_of_each_new_proposal_once(claude, teach, monkeypatch):
    teach(verified=False)
    agent = claude()
    reply = agent.send("SessionStart", source="startup")
    assert (reply.message, reply.context) == ("Hardwon: 1 proposal waits for you. Run `mem review`.", teaching.HOW)
    assert (
        agent_named("claude-code").write({"hook_event_name": "SessionStart"}, reply)["systemMessage"] == reply.message
    )
    assert claude("two").send("SessionStart", source="startup").message == ""
    teach("Write in US English.", verified=False)
    assert agent.send("UserPromptSubmit", prompt="Go on").message == ""
    monkeypatch.setattr(waiting, "_LOOK_SECONDS", 0)
    assert "2 proposals wait" in agent.send("UserPromptSubmit", prompt="Go on").message


def test_the_instruction_files_are_sent_after_a_turn(claude, monkeypatch):
    sent = []
    monkeypatch.setattr("hardwon.Memory.put_instructions", lambda _, files, project: sent.append((files, project)))
    agent = claude()
    git("init", cwd=agent.folder)
    (agent.folder / "AGENTS.md").write_text(f"{RULE}\n")
    agent.prompt("Add a logout button")
    agent.bash("ls")
    agent.stop()
    assert sent == [({"AGENTS.md": f"{RULE}\n"}, "shop")]


def test_a_trial_that_the_last_release_spooled_is_read(tmp_path):
    (file := tmp_path / "1.trial").write_text(json.dumps(["entry", "fix", 1.0, 5, 2, False, ["make"], None]))
    assert Trial.read(file) == Trial("entry", "fix", 1.0, failures=2, quiet=False, steps=["make"])
