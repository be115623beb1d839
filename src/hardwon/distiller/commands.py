"""Ask a command. A coding agent's own program is stripped of all but its model."""

import json
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hardwon.distiller.choice import Choice
from hardwon.distiller.problems import OutOfReachError
from hardwon.distiller.processes import Runner

_INSTRUCTIONS = "Do what the request asks, and print only the answer."
_CLAUDE_FLAGS = (
    *("--print", "--output-format", "text", "--system-prompt", _INSTRUCTIONS),
    *("--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence"),
    *("--safe-mode", "--settings", '{"disableAllHooks": true}'),
)
_CLAUDE_ENVIRONMENT = {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}
"""Without it, a turn that mentions `@/a/file` would have that file read and sent."""

_CODEX_FLAGS = ("--ephemeral", "--skip-git-repo-check")
_CODEX_FEATURES = (
    *("hooks", "plugins", "apps", "memories", "goals", "multi_agent", "shell_tool", "shell_snapshot", "view_image"),
    *("image_generation", "sleep_tool", "tool_suggest", "unbounded_connection_retries"),
)
_CODEX_SETTINGS = (
    *('sandbox_mode="read-only"', 'web_search="disabled"', "notify=[]", "project_doc_max_bytes=0"),
    *("tools.update_plan.enabled=false", "tools.experimental_request_user_input.enabled=false"),
    *("skills.include_instructions=false", "include_environment_context=false"),
    "include_permissions_instructions=false",
)
_CODEX_PLAIN_MODEL: dict[str, object] = {
    **dict.fromkeys(("tool_mode", "multi_agent_version", "apply_patch_tool_type")),
    "experimental_supported_tools": [],
    "supports_search_tool": False,
}
_MOST_LISTING_BYTES = 32 * 1024 * 1024


def ask_command(choice: Choice, prompt: str) -> str:
    """Any other command runs as it is written, in the current folder, since its arguments may be relative."""
    program, *arguments = choice.words
    runner, words = Runner(choice.timeout), [located(program), *arguments]
    if (ask_agent := _AGENTS.get(Path(program).name)) is None:
        return runner.run(words, prompt)
    if choice.model and not {"--model", "-m"} & set(words):
        words += ["--model", choice.model]
    with TemporaryDirectory(prefix="hardwon-distiller-", ignore_cleanup_errors=True) as scratch:
        (empty := Path(scratch, "empty")).mkdir()
        return ask_agent(replace(runner, folder=empty), words, prompt, Path(scratch))


def located(program: str) -> str:
    """Its whole path, which holds in any folder."""
    try:
        found = shutil.which(Path(program).expanduser() if program.startswith("~") else program)
    except RuntimeError:
        found = None
    if not found:
        raise OutOfReachError(f"the distiller's program {program} is not found: install it, or give its whole path")
    return str(Path(found).absolute())


def _ask_claude(runner: Runner, words: list[str], prompt: str, scratch: Path) -> str:
    return replace(runner, environment=_CLAUDE_ENVIRONMENT).run([*words, *_CLAUDE_FLAGS], prompt)


def _ask_codex(runner: Runner, words: list[str], prompt: str, scratch: Path) -> str:
    """No flag takes its tools away. Most come with a model's entry in its catalogue, and the rest with each server."""
    disabled = [word for feature in _CODEX_FEATURES for word in ("--disable", feature)]
    try:
        models = json.loads(runner.run([words[0], "debug", "models"], most_bytes=_MOST_LISTING_BYTES))["models"]
        servers = json.loads(runner.run([words[0], "mcp", "list", "--json", *disabled]))
        plain = [model | _CODEX_PLAIN_MODEL for model in models]
        switches = ", ".join(f"{_toml(server['name'])} = {{enabled = false}}" for server in servers)
    except (ValueError, LookupError, TypeError):
        raise OutOfReachError("this Codex does not list its models and servers, so its tools would stay on") from None
    (catalogue := scratch / "models.json").write_text(json.dumps({"models": plain}))
    (instructions := scratch / "instructions.md").write_text(_INSTRUCTIONS)
    settings = (
        *_CODEX_SETTINGS,
        f"mcp_servers={{{switches}}}",
        f"model_catalog_json={_toml(catalogue)}",
        f"model_instructions_file={_toml(instructions)}",
    )
    start = words if "exec" in words else [words[0], "exec", *words[1:]]
    flags = [flag for flag in _CODEX_FLAGS if flag not in words]
    return runner.run([*start, *flags, *disabled, *(word for one in settings for word in ("-c", one))], prompt)


def _toml(text: object) -> str:
    return json.dumps(str(text), ensure_ascii=False)


_AGENTS: dict[str, Callable[[Runner, list[str], str, Path], str]] = {"claude": _ask_claude, "codex": _ask_codex}
