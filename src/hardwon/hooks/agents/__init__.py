"""The coding agents. Each is a module here, and a line in `_MODULES`. A hook loads only the one that it serves."""

from hardwon.hooks.agents.protocol import Agent

_MODULES = {
    "claude-code": "claude_code",
    "codex": "codex",
    "gemini": "gemini",
    "copilot": "copilot",
    "opencode": "opencode",
    "cursor": "cursor",
}
NAMES = tuple(_MODULES)
DEFAULT = "claude-code"


def agent_named(name: str) -> Agent:
    agent: Agent = __import__(f"{__name__}.{_MODULES[name]}", fromlist=["AGENT"]).AGENT  # importlib loads slowly
    return agent


def all_agents() -> list[Agent]:
    return [agent_named(name) for name in NAMES]
