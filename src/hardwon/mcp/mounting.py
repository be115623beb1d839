"""Serve MCP at `/mcp`, as the caller that the service's guard has let in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

import anyio
from anyio.abc import TaskGroup, TaskStatus
from fastapi import FastAPI
from starlette.concurrency import run_in_threadpool
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from hardwon.client import Memory
from hardwon.client.in_process import InProcess
from hardwon.model import limits
from hardwon.service import Service

if TYPE_CHECKING:
    from mcp.server.mcpserver import Context
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager


def mount(app: FastAPI, service: Service) -> None:
    endpoint, others = _Endpoint(service), app.router.lifespan_context

    @asynccontextmanager
    async def lifespan(started: FastAPI) -> AsyncIterator[Any]:
        async with others(started) as state, endpoint.running():
            yield state

    app.router.lifespan_context = lifespan
    # The server sends nothing unasked, so there is no stream to GET.
    app.router.routes += [Route(path, endpoint, methods=["POST"]) for path in ("/mcp", "/mcp/")]


class _Endpoint:
    """The SDK is loaded by the first request, so a service that gets none starts a second sooner."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._tasks: TaskGroup
        self._manager: StreamableHTTPSessionManager | None = None
        self._starting = anyio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with anyio.create_task_group() as self._tasks:
            yield
            self._tasks.cancel_scope.cancel()
        self._manager = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._starting:
            manager = self._manager = self._manager or await self._tasks.start(self._run)
        await manager.asgi_app(scope, receive, send)

    async def _run(self, *, task_status: "TaskStatus[StreamableHTTPSessionManager]") -> None:
        manager = await run_in_threadpool(self._load)
        async with manager.run():
            task_status.started(manager)
            await anyio.sleep_forever()

    def _load(self) -> "StreamableHTTPSessionManager":
        from mcp.server.transport_security import TransportSecuritySettings

        from hardwon.mcp.server import create_server
        from hardwon.mcp.tools import Tools

        server = create_server(Tools(self._memory_for, own_project=None))
        server.streamable_http_app(
            stateless_http=True,  # each request is its own key's, and any replica can answer it
            json_response=True,
            max_request_body_size=limits.MAX_REQUEST_BYTES,
            # The guard checks Host and Origin, and knows when a key or a gateway makes that needless.
            transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        )
        return server.session_manager

    def _memory_for(self, ctx: "Context") -> Memory:
        request: Any = ctx.request_context.request
        return Memory._over(InProcess(self._service, request.state.caller))
