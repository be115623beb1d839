"""The agents' real programs, with real git, and the hooks as they are installed."""

import pytest

from hardwon import Guard
from hardwon.advising.framing import RULES_FRAME
from hardwon.hooks import guarding, installing, log, outages
from hardwon.hooks.agents import agent_named
from hardwon.hooks.installing import Scope
from tests.hooks.agent import await_learning
from tests.hooks.real.programs import ALL, CHOSEN, IN_CI

CLAUDE, CODEX, _, COPILOT, _ = ALL
LESSON = "Stamps are folders in this project."
STOP = "Run this in its place: mkdir"


@pytest.fixture
def teach(memory):
    def remember(text, kind="learning", **terms):
        memory.remember(text, text, kind=kind, guard=Guard(**terms), verified=True, project="shop")

    return remember


def hooked(program, scope=Scope.USER):
    installing.install_hooks(agent_named(program.name), scope)
    return program


def converse(program, *arguments):
    requests = program.converse(*arguments)
    await_learning()
    assert outages.current() == []
    return requests


def publish(program, folder, branch, *then):
    """Fail, and recover."""
    steps = program.shell("git push"), program.shell(f"git push -u origin {branch}")
    return converse(program, folder, "Publish the branch", *steps, *then)


def first_with(text, requests):
    return next((index for index, request in enumerate(requests) if text in request), None)


@pytest.mark.parametrize("agent", CHOSEN, ids=repr)
def test_what_one_conversation_taught_reaches_the_next_and_binds_it(agent, checkout, memory, teach):
    publish(hooked(agent), checkout("shop", "cart"), "cart")
    [fix] = memory.fixes(project="shop").fixes
    assert "no upstream branch" in fix.error

    teach(LESSON, "correction", never="touch", instead="mkdir")
    teach("Write SQL in capitals.", editing="*.sql")
    teach("Look first.", before="mkdir released", require="git status")
    installing.connect(agent_named(agent.name))
    folder = checkout("shop", "login")
    requests = publish(
        agent,
        folder,
        "login",
        agent.shell("cd . && touch stamp"),
        agent.write(folder / "a.sql", "select 1"),
        agent.shell("mkdir released early"),
        agent.shell("git status"),
        agent.shell("mkdir released"),
        agent.mcp("remember", title="Carts", content="A cart expires after a week."),
    )
    told = [RULES_FRAME, LESSON, "mem lesson", "git push -u origin login", STOP, "in capitals"]
    assert [first_with(text, requests) for text in told] == [0, 0, 0, 1, 3, 4]
    assert {one.name for one in folder.iterdir()} == {".git", "a.sql", "released"}
    assert [one.followed for one in log.read() if one.kind == "fix"] == ["worked"]
    assert "Carts" in [one.title for one in memory.proposals(project="shop").proposals]
    # Neither a stop nor the advice itself has taught anything.
    assert [(one.id, one.successes) for one in memory.fixes(project="shop").fixes] == [(fix.id, 2)]
    said = memory.query(entity_type="record", project="shop", limit=50).results
    records = [memory.get(one.id).record for one in said]
    assert [one.text for one in records if one.role == "user"] == ["Publish the branch"] * 2


def test_what_codex_taught_reaches_every_other_agent(checkout):
    publish(hooked(CODEX), checkout("shop", "cart"), "cart")
    for agent in [one for one in CHOSEN if one is not CODEX]:
        requests = publish(hooked(agent), checkout("shop", agent.name), agent.name)
        assert first_with(f"git push -u origin {agent.name}", requests) == 1, agent


@pytest.mark.parametrize("agent", IN_CI, ids=repr)
def test_a_lesson_comes_back_when_the_conversation_is_compacted(agent, checkout, teach):
    teach(LESSON, "correction", never="touch")
    script = agent.shell("echo early"), agent.shell("true"), agent.shell("true")._replace(tokens=980_000)
    requests = converse(hooked(agent), checkout("shop", "cart"), "Get it done", *script)
    assert (first_with("echo early", requests), "echo early" in requests[-1]) == (1, False)
    assert requests[-1].count(LESSON) == requests[0].count(LESSON) == 1


@pytest.mark.parametrize("agent", CHOSEN, ids=repr)
def test_a_model_that_does_not_give_up_never_gets_past_a_guard(agent, checkout, teach):
    teach(LESSON, never="touch")
    folder, tries = checkout("shop", "cart"), guarding.DENIALS + guarding.QUESTIONS + 1
    requests = converse(hooked(agent), folder, "Get it done", *(agent.shell("touch stamp") for _ in range(tries)))
    assert not (folder / "stamp").exists()
    has_ended_the_turn = len(requests) == tries
    assert has_ended_the_turn == (agent.name in ("claude-code", "gemini"))


@pytest.mark.skipif(COPILOT not in CHOSEN, reason="scripts/test-agents runs it")
@pytest.mark.parametrize("has_its_own", [False, True])
def test_copilot_is_recognised_in_claude_codes_settings(checkout, memory, teach, monkeypatch, has_its_own):
    teach(LESSON, never="touch", instead="mkdir")
    monkeypatch.chdir(folder := checkout("shop", "cart"))
    hooked(CLAUDE, Scope.LOCAL)
    requests = publish(hooked(COPILOT) if has_its_own else COPILOT, folder, "cart", COPILOT.shell("touch stamp"))
    assert [one.successes for one in memory.fixes(project="shop").fixes] == [1]
    assert (first_with("mem lesson", requests), first_with(STOP, requests)) == (0, 3)
    assert [one.kind for one in log.read()].count("stop") == 1
