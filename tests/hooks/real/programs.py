"""Run each coding agent's real program in a scratch home, with an empty environment and a scripted model."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path

from hardwon.hooks.settings_files import read_settings, write_settings
from tests.hooks.real import isolating, protocols
from tests.hooks.real.protocols import Use
from tests.servers.models import ScriptedModel
from tests.servers.programs import program

UNSHARE = ["unshare", "--map-root-user", "--net"]
KEPT = ("MEM_", "PYTHONPATH", "HOME")


class Program:
    """`start` gives its arguments and variables. `shell`, `write` and `mcp` give a call of its tool for that."""

    def converse(self, folder, prompt, *script):
        """Returns each request to the model, as JSON. One that offers no tool, as for a title, takes no step."""
        steps, requests = list(script), []

        def answer(request):
            if not self.is_work(request):
                return self.reply("A title")
            requests.append(json.dumps(request))
            return self.reply(steps.pop(0) if steps else "Done.")

        model = ScriptedModel()
        model.usual = answer
        arguments, own = self.start(model.url, prompt)
        env = {name: value for name, value in os.environ.items() if name.startswith(KEPT)}
        env |= {"PATH": f"{program('node').parent}:/usr/bin:/bin", "PWD": str(folder), "NO_PROXY": "127.0.0.1"}
        env |= {"HTTPS_PROXY": model.url, **own}  # without a namespace, that refuses whatever else would be called
        with _running([program(self.program), *arguments], model, cwd=folder, env=env) as process:
            self.printed = process.communicate(timeout=300)[0]
        assert (process.returncode, steps) == (0, []), self.printed
        return requests

    def __repr__(self):
        return self.name

    def is_work(self, request):
        return bool(request.get("tools"))


class ClaudeCode(Program):
    name, program, reply = "claude-code", "claude", staticmethod(protocols.messages)

    def start(self, url, prompt):
        env = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
        return ["-p", prompt, "--allowedTools", "Bash,Write,mcp__hardwon", "--max-turns", "20"], env

    def shell(self, command):
        return Use("Bash", {"command": command})

    def write(self, file, text):
        return Use("Write", {"file_path": str(file), "content": text})

    def mcp(self, tool, **arguments):
        return Use(f"mcp__hardwon__{tool}", arguments)


class Codex(Program):
    """With its default model, which calls tools from JavaScript."""

    name, program, reply = "codex", "codex", staticmethod(protocols.responses)

    def start(self, url, prompt):
        provider = f'model_providers.mock={{name="mock",base_url="{url}/v1",wire_api="responses"}}'
        options = ["-c", provider, "-c", "model_provider=mock", "--dangerously-bypass-hook-trust"]
        if (Path.home() / ".codex/config.toml").exists():  # or else the turn would not wait for the server
            options += ["-c", "mcp_servers.hardwon.required=true"]
            options += ["-c", f"mcp_servers.hardwon.env.PYTHONPATH={json.dumps(os.environ.get('PYTHONPATH', ''))}"]
        return ["exec", *options, "-s", "danger-full-access", prompt], {}

    def is_work(self, request):
        return True

    def shell(self, command):
        return self._script("exec_command", {"cmd": command, "login": False})

    def write(self, file, text):
        return self._script("apply_patch", f"*** Begin Patch\n*** Add File: {file.name}\n+{text}\n*** End Patch")

    def mcp(self, tool, **arguments):
        return self._script(f"mcp__hardwon__{tool}", arguments)

    def _script(self, tool, arguments):
        return Use("exec", f'// @exec: {{"yield_time_ms": 120000}}\ntext(await tools.{tool}({json.dumps(arguments)}))')


class Gemini(Program):
    name, program, reply = "gemini", "gemini", staticmethod(protocols.generate_content)
    _steps = count()

    def start(self, url, prompt):
        file = Path.home() / ".gemini/settings.json"
        own = {"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": False}}
        write_settings(file, read_settings(file) | own, dry_run=False)
        env = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "dummy", "GEMINI_CLI_TRUST_WORKSPACE": "true"}
        return ["-m", "mock", "--yolo", "-p", prompt], env

    def shell(self, command):
        """Gemini itself ends a turn that repeats one call, so each has another description."""
        return Use("run_shell_command", {"command": command, "description": f"Step {next(self._steps)}"})

    def write(self, file, text):
        return Use("write_file", {"file_path": str(file), "content": text})

    def mcp(self, tool, **arguments):
        return Use(f"mcp_hardwon_{tool}", arguments)


class Copilot(Program):
    name, program, reply = "copilot", "copilot", staticmethod(protocols.chat_completions)

    def start(self, url, prompt):
        env = {"COPILOT_OFFLINE": "true", "COPILOT_PROVIDER_BASE_URL": f"{url}/v1", "COPILOT_MODEL": "mock"}
        env |= {"GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS": "true"}  # as in a folder that the user has trusted
        return ["--allow-all-tools", "-p", prompt], env

    def shell(self, command):
        return Use("bash", {"command": command, "description": "A step"})

    def write(self, file, text):
        return Use("create", {"path": str(file), "file_text": text})

    def mcp(self, tool, **arguments):
        return Use(f"hardwon-{tool}", arguments)


class OpenCode(Program):
    name, program, reply = "opencode", "opencode", staticmethod(protocols.chat_completions)

    def start(self, url, prompt):
        options = {"baseURL": f"{url}/v1", "apiKey": "dummy"}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": {}}}
        settings = json.dumps({"provider": {"mock": provider}, "model": "mock/m"})
        offline = {"OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_offline": "true"}
        return ["run", prompt], {"OPENCODE_CONFIG_CONTENT": settings, **offline}

    def shell(self, command):
        return Use("bash", {"command": command, "description": "A step"})

    def write(self, file, text):
        return Use("write", {"filePath": str(file), "content": text})

    def mcp(self, tool, **arguments):
        return Use(f"hardwon_{tool}", arguments)


IN_CI = [ClaudeCode(), Codex()]
ALL = [*IN_CI, Gemini(), Copilot(), OpenCode()]
CHOSEN = ALL if os.environ.get("HARDWON_ALL_AGENTS") else IN_CI
"""scripts/test-agents installs the rest, and sets that."""


@contextmanager
def _running(command, model, **place):
    """Where the system allows, it has a network of its own, in which only the model listens."""
    ours, theirs = socket.socketpair()
    if _can_isolate():
        command = [*UNSHARE, sys.executable, "-I", isolating.__file__, theirs.fileno(), model.server_port, *command]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with ours, subprocess.Popen(list(map(str, command)), pass_fds=[theirs.fileno()], **streams, **place) as process:
        try:
            theirs.close()
            if _can_isolate():
                model.socket.close()
                model.socket = socket.socket(fileno=socket.recv_fds(ours, 20, 1)[1][0])
            with model:
                yield process
        finally:
            process.kill()


@cache
def _can_isolate():
    return subprocess.run(" ".join([*UNSHARE, "true"]), shell=True, capture_output=True).returncode == 0
