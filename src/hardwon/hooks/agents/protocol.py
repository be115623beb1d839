"""What Hardwon needs to know of a coding agent.

An agent's module is loaded before each of its calls. So it states its settings as plain text, and loads next to
nothing: `hooks/installing.py` does the work.
"""

# ruff: noqa: PTH111 - pathlib loads slowly

import os
from abc import ABC, abstractmethod

from hardwon.hooks.events import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardwon.hooks.replies import Reply

Fields = dict[str, object]

TIMEOUT_SECONDS = 20


class Agent(ABC):
    name: str
    """As in `--agent`. It begins the ids of its runs."""
    title: str
    program: str
    instruction_files: tuple[tuple[str, ...], ...] = (("AGENTS.md",),)
    """It loads the first group of which it finds any, from its working folder and those above."""
    follows_imports = False
    """Whether `@file.md` in one of those loads that file too."""
    denies_if_broken = False
    """Whether a hook that cannot be run stops the call."""
    servers_key = "mcpServers"
    next_step = ""
    """What the person has to do before new hooks run."""
    off_switch: tuple[str, bool] | None = None
    """The dotted name of the setting that turns all its hooks off, and the value that does."""
    guests: tuple[str, ...] = ()
    """The agents that also run the hooks in this one's settings."""

    @abstractmethod
    def folder(self) -> str:
        """Of the user's own settings."""

    @abstractmethod
    def logs(self) -> list[str]:
        """The files and folders of its past conversations, which need not exist."""

    @abstractmethod
    def hook_files(self) -> dict[str, str]:
        """By scope. A relative path is the repository's."""

    @abstractmethod
    def hooks(self, command: str) -> Fields | str:
        """The settings that run the command, with a list for each event under `hooks`. Or else a plugin's code."""

    @abstractmethod
    def server_files(self) -> dict[str, str]:
        """By scope, the file that lists its MCP servers under `servers_key`."""

    def switch_files(self) -> dict[str, str]:
        """Those that may hold `off_switch`, from the widest scope to the narrowest."""
        return self.hook_files()

    def server(self, command: list[str]) -> Fields:
        return {"command": command[0], "args": command[1:]}

    def has_sent(self, fields: Fields) -> bool:
        """Asked of a guest, whose event came through another agent's settings."""
        return False

    @abstractmethod
    def read(self, fields: Fields) -> Event | None:
        """None for an event that means nothing here."""

    @abstractmethod
    def write(self, fields: Fields, reply: "Reply") -> Fields:
        """The answer to that event."""

    def sample(self, conversation: str, cwd: str) -> Fields:
        """The event with which a conversation starts."""
        return {"hook_event_name": "SessionStart", "session_id": conversation, "cwd": cwd, "source": "startup"}


def folder_in(variable: str, usual: str) -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get(variable) or usual))  # noqa: PTH100


def grouped(hook: Fields, matchers: dict[str, str | None]) -> Fields:
    """Claude Code's shape of settings, which others have taken over."""
    groups = {event: {"matcher": matcher} if matcher else {} for event, matcher in matchers.items()}
    return {"hooks": {event: [{**group, "hooks": [hook]}] for event, group in groups.items()}}


def given(**fields: object) -> Fields:
    return {name: value for name, value in fields.items() if value}
