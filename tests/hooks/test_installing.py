"""Claude Code's settings keep all that is not ours."""

import json
import subprocess

import pytest
from typer.testing import CliRunner

from hardwon.cli import app
from hardwon.hooks import spool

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
    assert commands(tmp_path / "shop/.claude/settings.json", "PostToolUseFailure") == ["mem hooks run"]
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
