"""Drop the `server/discover` that a client gave up on while this process was starting.

Such a client goes on with `initialize`. The SDK takes a connection's protocol from its first request, and would refuse.
"""

from collections.abc import AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream
from mcp.shared.message import SessionMessage

_Sent = SessionMessage | Exception
_SECONDS = 0.25
"""For reading what is in the pipe already."""


@asynccontextmanager
async def without_abandoned_probe(sent: AsyncIterable[_Sent]) -> AsyncIterator[MemoryObjectReceiveStream[_Sent]]:
    inlet, outlet = anyio.create_memory_object_stream[_Sent]()

    async def relay() -> None:
        messages = aiter(sent)
        with inlet, suppress(anyio.BrokenResourceError, StopAsyncIteration):
            for message in await _opening(messages):
                await inlet.send(message)
            async for message in messages:
                await inlet.send(message)

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(relay)
        with outlet:
            yield outlet
        tasks.cancel_scope.cancel()


async def _opening(messages: AsyncIterator[_Sent]) -> list[_Sent]:
    held = [await anext(messages)]
    if _method(held[0]) == "server/discover":
        with anyio.move_on_after(_SECONDS), suppress(StopAsyncIteration):
            while _method(held[-1]) in ("server/discover", "notifications/cancelled"):
                held.append(await anext(messages))
    return held[-1:] if _method(held[-1]) == "initialize" else held


def _method(sent: _Sent) -> str | None:
    return getattr(sent.message, "method", None) if isinstance(sent, SessionMessage) else None
