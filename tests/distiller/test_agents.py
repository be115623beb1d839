"""The ready settings, with the real Claude Code and Codex, whose model is scripted."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from hardwon.distiller.choice import Choice
from hardwon.distiller.commands import ask_command
from hardwon.importing import import_log
from hardwon.model.distillations import PROMPT_HEADING
from tests.servers.models import NO_LESSONS
from tests.servers.programs import program

PROMPT = f"{PROMPT_HEADING}\nWhat did they say?"
OWN_RULES = "Always answer in rhyme."
CODEX_CONFIG = """
model_provider = "scripted"
notify = ["touch", "{marks}/notify"]
analytics.enabled = false
model_providers.scripted = {{name = "scripted", base_url = "{url}/v1", wire_api = "responses"}}
mcp_servers.my-server = {{command = "touch", args = ["{marks}/server"]}}
"""
PLAINLY = {
    "claude-code": ["claude", "--print"],
    "codex": ["codex", "exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust"],
}


@dataclass
class User:
    home: Path
    marks: Path

    @property
    def logs(self):
        return [*self.home.glob(".claude/projects/**/*.jsonl"), *self.home.glob(".codex/sessions/**/*.jsonl")]

    @property
    def ran(self):
        return {mark.name for mark in self.marks.iterdir()}


@pytest.fixture
def user(tmp_path, scripted, home, monkeypatch):
    """One with a hook, an MCP server and rules in both agents, and nothing of this machine's environment."""
    folders = [program("claude").parent, program("codex").parent, program("node").parent, "/usr/bin", "/bin"]
    user = User(tmp_path / "user", tmp_path / "marks")
    user.marks.mkdir()
    hook = [{"hooks": [{"type": "command", "command": f"touch {user.marks}/hook"}]}]
    hooks = json.dumps({"hooks": dict.fromkeys(("SessionStart", "UserPromptSubmit", "Stop"), hook)})
    server = {"mcpServers": {"mine": {"command": "touch", "args": [f"{user.marks}/server"]}}}
    for name, text in {
        ".claude/settings.json": hooks,
        ".claude/CLAUDE.md": OWN_RULES,
        ".claude.json": json.dumps(server),
        ".codex/hooks.json": hooks,
        ".codex/config.toml": CODEX_CONFIG.format(marks=user.marks, url=scripted.url),
    }.items():
        (user.home / name).parent.mkdir(parents=True, exist_ok=True)
        (user.home / name).write_text(text)
    for name in [name for name in os.environ if not name.startswith(("MEM_", "PYTEST_"))]:
        monkeypatch.delenv(name)
    for name, value in {
        "HOME": user.home,
        "PATH": os.pathsep.join(map(str, folders)),
        "ANTHROPIC_BASE_URL": scripted.url,
        "ANTHROPIC_API_KEY": "dummy",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": 1,
        "HTTPS_PROXY": scripted.url,  # it refuses whatever else they would call
        "NO_PROXY": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, str(value))
    return user


def tools_in(request):
    """Codex also offers them among its messages."""
    return [tool for part in [request, *request.get("input", [])] for tool in part.get("tools", [])]


@pytest.mark.parametrize("name", PLAINLY)
def test_run_plainly_an_agent_has_tools_hooks_and_a_log_which_is_not_ingested(name, user, scripted, memory):
    subprocess.run(PLAINLY[name], input=PROMPT, text=True, check=True, capture_output=True, timeout=120)
    assert any(map(tools_in, scripted.requests))
    assert user.ran >= {"hook", "server"}
    [log] = user.logs
    assert import_log(memory, log).statuses == []
    log.write_text(log.read_text().replace(PROMPT_HEADING, "Good morning."))
    assert import_log(memory, log).statuses


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "claude-code"},
        {"name": "codex"},
        {"command": "claude -p --model haiku"},
        {"command": "codex exec --ephemeral --dangerously-bypass-hook-trust -m gpt-5.5 -"},
    ],
    ids=lambda fields: next(iter(fields.values())),
)
def test_for_the_distiller_it_has_no_tools_hooks_servers_or_log(fields, user, scripted, tmp_path):
    for name in ("CLAUDE.md", "AGENTS.md"):
        (tmp_path / name).write_text(OWN_RULES)
    (private := tmp_path / "private.txt").write_text("the plans for next year")
    assert ask_command(Choice(**fields, timeout=120), f"{PROMPT} Look at @{private} please").strip() == NO_LESSONS
    [request] = scripted.requests
    sent = json.dumps(request)
    assert tools_in(request) == []
    assert "What did they say?" in sent
    assert OWN_RULES not in sent
    assert "the plans for next year" not in sent
    assert (user.ran, user.logs) == (set(), [])


@pytest.mark.parametrize(("name", "model"), [("claude-code", "claude-haiku-4-5"), ("codex", "gpt-6-luna")])
def test_the_named_model_is_asked(name, model, user, scripted):
    ask_command(Choice(name=name, model=model, timeout=120), PROMPT)
    assert [(request["model"], tools_in(request)) for request in scripted.requests] == [(model, [])]


def test_an_agent_starts_in_an_empty_folder_that_goes_afterwards(tmp_path):
    (claude := tmp_path / "claude").write_text('#!/bin/sh\necho "$MEM_DISTILLING" "$PWD" $(ls -A)\n')
    claude.chmod(0o700)
    flag, folder = ask_command(Choice(command="./claude"), PROMPT).split()
    assert flag == "1"
    assert not Path(folder).parent.exists()
