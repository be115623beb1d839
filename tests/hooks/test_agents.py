"""Every agent's events mean the same. The real programs are run in `real/`."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hardwon import Guard
from hardwon.hooks import log
from hardwon.hooks.agents import all_agents
from hardwon.model.endings import NO_ENDING
from tests.cli.conftest import Mem
from tests.hooks.senders import Codex, Copilot, Cursor, Gemini, OpenCode

WITHOUT_CODEX = [Gemini, Copilot, OpenCode, Cursor]
SENDERS = [Codex, *WITHOUT_CODEX]
RULE = "Only patch releases while we are in beta."
NO_UPSTREAM = "fatal: The current branch {} has no upstream branch."


@pytest.fixture
def folder(checkout, in_process, monkeypatch):
    monkeypatch.setenv("COPILOT_CLI", "1")
    return checkout("shop", "cart")


@pytest.fixture
def teach(memory):
    def remember(text=RULE, kind="correction", **terms):
        memory.remember(text, text, kind=kind, guard=Guard(**terms) if terms else None, verified=True, project="shop")

    return remember


def recover(agent):
    agent.send(agent.PROMPT, prompt="Publish the branch")
    agent.ran("git push", NO_UPSTREAM.format("cart"), 128)
    agent.ran("git push -u origin cart", "* [new branch]", 0)
    agent.send(agent.END)


@pytest.mark.parametrize("sender", WITHOUT_CODEX)
def test_without_a_log_the_events_teach_a_fix_that_reaches_every_agent(sender, folder):
    recover(sender(folder))
    for other in SENDERS:
        assert "git push -u origin login" in other(folder, other.name).ran("git push", NO_UPSTREAM.format("login"), 128)


@pytest.mark.parametrize("sender", SENDERS)
def test_only_a_command_that_is_known_to_have_passed_lifts_a_guard(sender, folder, teach):
    teach(before="git commit", require="pytest")
    agent = sender(folder)
    for code in (1, None):
        agent.ran("pytest", "one test ran", code)
        assert agent.DENIAL in agent.before("git commit -m Cart")
    agent.ran("pytest", "one test ran", 0)
    assert agent.before("git commit -m Cart") == ""


@pytest.mark.parametrize("sender", WITHOUT_CODEX)
def test_a_command_with_no_known_ending_is_stored_as_such(sender, folder, memory):
    agent = sender(folder)
    agent.ran("make", "", None)
    agent.send(agent.END)
    [stored] = memory.query(entity_type="record", project="shop").results
    assert memory.get(stored.id).record.text == NO_ENDING


def test_codex_gets_a_fix_though_its_log_has_no_exit_code(folder):
    recover(Cursor(folder))
    assert "git push -u origin login" in Codex(folder, "two").ran("git push", NO_UPSTREAM.format("login"), None)


@pytest.mark.parametrize("sender", SENDERS)
def test_a_files_note_follows_its_first_edit(sender, folder, teach):
    teach("Write SQL in capitals.", "learning", editing="*.sql")
    agent = sender(folder)
    assert ["in capitals" in agent.edited(path) for path in ("a.py", "a.sql", "b.sql")] == [False, True, False]


@pytest.mark.parametrize("sender", WITHOUT_CODEX)
def test_what_compaction_dropped_comes_back_with_the_next_call(sender, folder, teach):
    teach()
    agent = sender(folder)
    assert RULE in agent.send(agent.START)
    assert agent.ran("ls", "", 0) == agent.compact() == ""
    assert [RULE in agent.ran("ls", "", 0) for _ in range(2)] == [True, False]


def test_it_comes_back_with_the_next_prompt_too(folder, teach):
    teach()
    agent = Copilot(folder)
    agent.send(agent.START)
    agent.compact()
    assert [RULE in agent.send(agent.PROMPT, prompt="Go on") for _ in range(2)] == [True, False]


def test_geminis_check_for_compression_is_no_compaction(folder, teach):
    teach()
    agent = Gemini(folder)
    agent.send(agent.START)
    agent.send("PreCompress", trigger="auto")
    assert agent.ran("ls", "", 0) == ""


def test_what_cannot_be_shown_is_not_used_up(folder, teach, memory):
    teach()
    memory.remember("Carts", "A cart expires after a week.", project="shop")
    agent = Cursor(folder)
    assert agent.send(agent.PROMPT, prompt="Make a patch release for the beta") == ""
    assert RULE in agent.send(agent.START)
    assert "1 proposal waits" in Gemini(folder, "two").send("SessionStart")


@pytest.mark.parametrize("tag", ["task-notification", "system_notification"])
def test_an_agents_notice_to_itself_is_no_prompt(claude, teach, memory, tag):
    teach()
    agent = claude(keeps_transcript=False)
    assert agent.prompt(f"<{tag}>The patch release for the beta is done</{tag}>") == ""
    assert RULE in agent.prompt("<b>Make</b> a patch release for the beta")
    agent.stop()
    [stored] = memory.query(entity_type="record", project="shop").results
    assert "<b>Make" in stored.content


@pytest.mark.parametrize("sender", [Copilot, Cursor])
@pytest.mark.parametrize("settings_count", [1, 2])
def test_an_event_through_claude_codes_settings_is_its_senders_and_counts_once(
    sender, settings_count, folder, teach, memory
):
    teach(never="npm")
    agent = sender(folder, through=["claude-code", sender.name][:settings_count])
    assert [agent.before("npm ci").count(agent.DENIAL) for _ in range(2)] == [1, 1]
    assert [one.kind for one in log.read()] == ["stop"] * 2
    recover(agent)
    assert len(memory.query(entity_type="record", project="shop").results) == 3
    assert memory.fixes().count == 1


def test_claude_code_stays_itself_when_copilot_has_started_it(folder, teach):
    teach(never="npm")
    assert "hookSpecificOutput" in Codex(folder, through=["claude-code"]).before("npm ci")


@pytest.mark.parametrize(
    ("sender", "read", "unread"), [(Gemini, "GEMINI.md", "AGENTS.md"), (Codex, "AGENTS.md", "CLAUDE.md")]
)
def test_only_a_file_that_this_agent_loads_spares_it_a_lesson(sender, read, unread, folder, teach):
    teach()
    for name in (unread, read):
        Mem()("brief", "--write", folder / name, "--project", "shop")
        assert (RULE in sender(folder, name).send("SessionStart")) == (name == unread)


NAMES = ["command", "path", "file_path", "filePath", "llmContent", "error", "exitCode", "dir_path", "workdir"]
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(NAMES), inner, max_size=3),
    max_leaves=4,
)
FIELDS = "tool_input tool_response tool_result tool_output args exit cwd prompt workspace_roots transcript_path"


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.fixed_dictionaries(dict.fromkeys(FIELDS.split(), VALUES)), st.sampled_from(SENDERS), st.booleans())
def test_fields_of_any_shape_are_read(fields, sender, is_shell):
    names = ("PostToolUse", "AfterTool", "postToolUse", "tool.execute.after")
    tools = {"tool_name": sender.SHELL, "tool": "bash"} if is_shell else {"tool_name": "Edit", "tool": "edit"}
    for agent in all_agents():
        [event] = filter(None, (agent.read({**fields, **tools, "hook_event_name": name}) for name in names))
        assert all(isinstance(text, str) for text in (event.cwd, event.step.output, *event.call.files))
