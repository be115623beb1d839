import json
import sys

import pytest

from hardwon.hooks import outages
from hardwon.hooks.agents import NAMES


def states(mem, exits):
    return {one["subject"]: one for one in mem.json("doctor", exits=exits)["findings"]}


def test_it_finds_each_broken_connection_and_its_remedy_mends_it(mem, user):
    assert states(mem, 1)["Claude Code hooks"]["remedy"] == "Run `mem init --agent claude-code`."
    mem("init", "--yes")
    for file in (user / ".claude/settings.json", user / ".claude.json"):
        file.write_text(file.read_text().replace(sys.executable, "/gone/python"))
    found = states(mem, 1)
    assert all("/gone/python" in found[f"Claude Code {one}"]["detail"] for one in ("hooks", "MCP"))
    mem("init", "--yes", "--agent", "claude-code")
    found = states(mem, 0)
    assert [(subject, one["state"]) for subject, one in found.items()] == [
        (subject, "ok") for subject in ("Project", "Memory", "Claude Code hooks", "Claude Code MCP")
    ]
    assert mem.json("status")["runs"] == 0


def test_an_agent_that_was_left_out_and_an_outage_that_is_over_are_no_faults(mem, user):
    (user / ".cursor").mkdir()
    mem("init", "--yes", "--no-past", "--agent", "claude-code")
    outages.begin("asking", "it took too long")
    found = states(mem, 0)
    assert found["Cursor"]["state"] == found["Background"]["state"] == "note"


def test_an_earlier_versions_hooks_are_named_and_sent_no_event(mem, user, shop):
    hook = {"hooks": [{"type": "command", "command": "echo > ran; python -m hardwon hooks run"}]}
    (user / ".claude/settings.json").write_text(json.dumps({"hooks": {"SessionStart": [hook]}}))
    assert "another version" in states(mem, 1)["Claude Code hooks"]["detail"]
    assert not (shop / "ran").exists()


@pytest.mark.parametrize(
    ("agent", "file", "text"),
    [
        ("claude-code", "shop/.claude/settings.local.json", '{"disableAllHooks": true}'),
        ("codex", ".codex/config.toml", "[features]\nhooks = false"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}'),
    ],
)
def test_hooks_that_the_agent_is_set_not_to_run_are_a_fault(mem, user, agent, file, text):
    (user / file).parent.mkdir()
    (user / file).write_text(text)
    assert file in mem("init", "--yes", "--no-past", "--agent", agent, exits=1).stderr
    [fault] = [one for one in states(mem, 1).values() if one["state"] == "fault"]
    assert file in fault["detail"]


def test_a_repository_can_turn_the_hooks_on_again(mem, user, shop):
    (shop / ".claude").mkdir()
    for folder, is_off in ((user, True), (shop, False)):
        (folder / ".claude/settings.json").write_text(json.dumps({"disableAllHooks": is_off}))
    assert mem("init", "--yes", "--no-past").stderr == ""


def test_a_command_that_the_repository_names_is_not_run(mem, shop):
    (shop / ".claude").mkdir()
    hook = {"hooks": [{"type": "command", "command": "mem hooks run; echo > ran"}]}
    for command in ("mem hooks run ; echo > ran", "echo > ran; mem hooks run"):
        hook["hooks"][0]["command"] = command
        (shop / ".claude/settings.json").write_text(json.dumps({"hooks": {"Stop": [hook]}}))
        assert "was not run" in states(mem, 1)["Claude Code hooks"]["detail"]
    assert not (shop / "ran").exists()


def test_a_store_that_cannot_be_opened_is_named(mem, home):
    home.mkdir()
    (home / "hardwon.db").write_text("This is no database, whatever its name says.")
    assert states(mem, 1)["Memory"]["state"] == "fault"


def test_every_agent_is_connected_answers_and_is_taken_back_without_a_trace(mem, user, shop):
    mem("init", "--yes", *(word for name in NAMES for word in ("--agent", name)))
    assert [one["state"] for one in states(mem, 0).values()] == ["ok"] * (2 + 2 * len(NAMES))
    mem("init", "--undo", "--yes")
    assert [path for path in user.rglob("*") if path.is_file() and shop not in path.parents] == []
