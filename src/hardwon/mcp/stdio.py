"""Serve MCP to the agent that started this process, on the store or the service that the environment names."""

import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from hardwon.checkouts.folders import checkout_for
from hardwon.client import Memory
from hardwon.mcp.server import add_tool, create_server
from hardwon.mcp.tools import Tools
from hardwon.model.problems import HardwonError
from hardwon.repositories import project_of, set_up_project
from hardwon.settings import Settings


class _OnDemand:
    """The memory is opened by the first call. By then the SDK has turned stray output away from the protocol."""

    def __init__(self, project: str | None, closing: ExitStack) -> None:
        self._project = project
        self._closing = closing
        self._memory: Memory | None = None
        self._opening = threading.Lock()

    def memory(self, _: object = None) -> Memory:
        with self._opening:
            self._memory = self._memory or self._closing.enter_context(Memory(project=self._project))
            return self._memory

    def refresh_chat(
        self, connector: Annotated[str | None, Field(description="Its name in this workspace. Default: all.")] = None
    ) -> str:
        """Fetch new chat messages now. For "what is the latest message", call this and then `search` with no query."""
        from hardwon.connectors import refresh

        try:
            results = refresh(self.memory(), connector)
        except HardwonError as error:
            raise ToolError(str(error)) from None
        lines = []
        for one in results:
            said = {
                "synced": f"{one.added} new, {one.updated} edited, {one.deleted} deleted, in project {one.project}",
                "skipped": f"not fetched: its service allows that again at {one.due_at}",
                "failed": f"failed, so its messages may be out of date: {one.error}",
            }
            lines.append(f"{one.name}: {said[one.outcome]}")
        if any(one.outcome == "failed" for one in results):
            raise ToolError("\n".join(lines))
        return "\n".join(lines)


def serve(project: str | None) -> None:
    named = Settings.read(project=project).project or set_up_project(Path.cwd())
    own_project = named or project_of(Path.cwd())
    with ExitStack() as closing:
        opened = _OnDemand(named, closing)
        server = create_server(
            Tools(opened.memory, own_project, lambda asked: checkout_for(asked or named)),
            f"This is project {own_project}." if own_project else "",
        )
        # Only here: the service never fetches what a request names.
        add_tool(server, opened.refresh_chat, ToolAnnotations(read_only_hint=False, destructive_hint=False))
        server.run()
