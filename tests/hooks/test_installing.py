"""Claude Code's settings keep all that is not ours."""

import json
import subprocess
import tomllib

import pytest
from typer.testing import CliRunner

from hardwon.cli import app
from hardwon.hooks import installing, spool
from hardwon.hooks.agents import NAMES, agent_named, all_agents
from hardwon.hooks.installing import Scope
from hardwon.hooks.probing import probe
from tests.servers.programs import free_port

THEIRS = {
    "model": "café",
    "hooks": {
        "Stop": [{"hooks": [{"type": "command", "command": "other-mem hooks run"}]}],
        "PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "prompt", "prompt": "Is it safe?"}]}],
    },
}


def hooks(*args, exits=0):
    result = CliRunner().invoke(app, ["hooks", *args], catch_exceptions=False)
    assert result.exit_code == exits, result.output
    return result.output


@pytest.fixture
def settings(user):
    (user / ".claude").mkdir()
    return user / ".claude" / "settings.json"


def commands(file, event):
    return [hook["command"] for group in json.loads(file.read_bytes())["hooks"][event] for hook in group["hooks"]]


def test_installing_again_replaces_and_uninstalling_restores(settings):
    settings.write_bytes(b"\xef\xbb\xbf" + json.dumps(THEIRS, indent=1).replace("\n", "\r\n").encode())
    hooks("install")
    assert "already" in hooks("install")
    hooks("install", "--quiet")
    theirs, ours = commands(settings, "Stop")
    assert (theirs, ours.endswith("hooks run --quiet")) == ("other-mem hooks run", True)
    hooks("uninstall")
    assert json.loads(settings.read_bytes()) == THEIRS


def test_the_installed_command_runs_with_its_options(settings):
    hooks("install", "--exclude", "my notes/*; true")
    event = {"session_id": "one", "hook_event_name": "UserPromptSubmit", "prompt": " "}
    subprocess.run(commands(settings, "UserPromptSubmit")[0], shell=True, input=json.dumps(event).encode(), check=True)
    [begun] = spool.Spool.of("one").entries("begun")
    assert spool.Turn(*json.loads(begun.read_bytes())).exclude == ["my notes/*; true"]


def test_a_projects_shared_settings_name_no_path_of_this_machine(tmp_path, user, monkeypatch):
    for folder in ("shop/.git", "shop/src"):
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "shop/src")
    hooks("install", "--scope", "project")
    assert commands(tmp_path / "shop/.claude/settings.json", "PostToolUseFailure") == ["mem hooks run || true"]
    assert json.loads(hooks("install", "--scope", "local", "--json"))["file"].endswith("settings.local.json")
    assert not (user / ".claude").exists()


def test_a_linked_private_file_stays_both(settings, tmp_path):
    kept = tmp_path / "dotfiles.json"
    kept.touch(0o600)
    settings.symlink_to(kept)
    hooks("install")
    assert (settings.is_symlink(), kept.stat().st_mode & 0o777, len(commands(kept, "Stop"))) == (True, 0o600, 1)


@pytest.mark.parametrize("text", ['{"model": ', "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}'])
def test_settings_that_cannot_be_read_are_left_alone(settings, text):
    settings.write_text(text)
    assert "left as it is" in hooks("install", exits=1)
    assert settings.read_text() == text


def test_uninstalling_nothing_writes_nothing(user):
    assert "no hooks" in hooks("uninstall")
    assert list(user.iterdir()) == []


def test_installing_over_the_last_releases_hooks_adds_the_one_before_a_call(settings):
    older = [{"hooks": [{"type": "command", "command": "mem hooks run"}]}]
    settings.write_text(json.dumps({"hooks": {"Stop": older, "PostToolUse": older}}))
    hooks("install")
    assert commands(settings, "PreToolUse") == commands(settings, "Stop") != []


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("scope", [Scope.USER, Scope.PROJECT])
@pytest.mark.parametrize("name", NAMES)
def test_connecting_says_what_it_changes_can_be_repeated_and_leaves_nothing_when_undone(
    name, scope, tmp_path, monkeypatch
):
    monkeypatch.setenv("MEMORY_API_KEY", "not-for-a-file")
    agent, planned = agent_named(name), installing.connect(agent_named(name), scope, dry_run=True)
    assert files_in(tmp_path) == {}
    assert installing.connect(agent, scope) == planned
    assert {change.file for change in planned} == files_in(tmp_path).keys()
    assert b"not-for-a-file" not in b"".join(files_in(tmp_path).values())
    assert installing.installed_hooks(agent, scope).is_current
    assert installing.installed_server(agent, scope)[-1] == "mcp"
    assert installing.connect(agent, scope) == []
    assert installing.uninstall_hooks(agent, scope)
    assert installing.uninstall_server(agent, scope)
    assert files_in(tmp_path) == {}


@pytest.mark.parametrize("name", ["claude-code", "opencode"])
def test_connecting_again_keeps_what_is_excluded(name):
    hooks("install", "--agent", name, "--quiet", "--exclude", 'my "notes"/*')
    assert [change.what for change in installing.connect(agent_named(name))] == ["MCP server"]


def test_codexs_settings_keep_their_comments_and_other_servers(user):
    theirs = '# Mine\nmodel = "one"  # the quick one\n\n[mcp_servers.docs]\ncommand = "docs"\n\n[tui]\ntheme = "dark"\n'
    (file := user / ".codex/config.toml").parent.mkdir()
    file.write_text(theirs)
    assert "/hooks" in hooks("install", "--agent", "Codex", "--mcp")
    assert tomllib.loads(file.read_text())["mcp_servers"].keys() == {"docs", "hardwon"}
    hooks("uninstall", "--agent", "codex", "--mcp")
    assert file.read_text() == theirs


@pytest.mark.parametrize(
    ("name", "path", "text"),
    [
        ("codex", ".codex/config.toml", "model = "),
        ("codex", ".codex/config.toml", "mcp_servers = 3"),
        ("gemini", ".gemini/settings.json", '// Mine\n{"theme": "dark"}'),
        ("opencode", ".config/opencode/plugins/hardwon.js", "export const Mine = () => ({})"),
    ],
)
def test_one_file_that_cannot_be_changed_leaves_all_as_they_are(user, name, path, text):
    (user / path).parent.mkdir(parents=True)
    (user / path).write_text(text)
    assert "left as it is" in hooks("install", "--agent", name, "--mcp", exits=1)
    assert files_in(user) == {user / path: text.encode()}


def test_an_unknown_agent_or_scope_is_refused_with_the_choices():
    assert "codex, gemini" in hooks("install", "--agent", "clippy", exits=1)
    assert "`user` or `project`" in hooks("install", "--agent", "codex", "--scope", "local", exits=1)


def test_a_probe_names_the_project_or_the_fault_and_stores_nothing(checkout, monkeypatch):
    folder = str(checkout("shop", "cart"))
    for agent in all_agents():
        installing.install_hooks(agent, Scope.USER)
        assert probe(agent, command := installing.installed_hooks(agent, Scope.USER).command, folder) == ("shop", None)
    assert spool.spools() == []
    assert "not found" in probe(agent, "no-such-mem hooks run || true", folder).fault
    monkeypatch.setenv("MEMORY_SERVICE_URL", f"http://127.0.0.1:{free_port()}")
    assert "no answer from http://127.0.0.1" in probe(agent, command, folder).fault
