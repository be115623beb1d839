"""The SDK's own client, called from plain tests."""

import os
import sys
from contextlib import asynccontextmanager, contextmanager

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


class Agent:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client
        self.called = set()

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self._client.list_tools).tools}

    def __call__(self, name, *, fails=False, **arguments):
        self.called.add(name)
        result = self._portal.call(self._client.call_tool, name, arguments)
        assert result.is_error is fails, result.content
        return "".join(part.text for part in result.content)


@contextmanager
def connected(opening):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as client:
        yield Agent(portal, client)


def over_stdio(folder):
    args = ["-m", "hardwon", "mcp"]
    return connected(Client(StdioServerParameters(command=sys.executable, args=args, env=dict(os.environ), cwd=folder)))


def over_http(url, key=None):
    @asynccontextmanager
    async def opening():
        async with (
            httpx2.AsyncClient(headers={"authorization": f"Bearer {key}"} if key else {}, timeout=120) as http,
            Client(streamable_http_client(f"{url}/mcp", http_client=http)) as client,
        ):
            yield client

    return connected(opening())
