"""Start an MCP server as its agent would, and make a call that only reads."""

import os
from tempfile import TemporaryFile
from typing import TextIO

import anyio
from mcp import Client, StdioServerParameters, stdio_client

_SECONDS = 60


def fault_of_server(command: list[str], folder: str) -> str | None:
    server = StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ), cwd=folder)
    with TemporaryFile("w+", errors="replace") as complaints:
        try:
            return anyio.run(_call, server, complaints)
        except TimeoutError:
            return f"it gave no answer in {_SECONDS} seconds"
        except OSError as error:
            return f"{command[0]} cannot be started: {error.strerror}"
        except Exception:  # the SDK raises groups of errors, and the server's own last line says more
            complaints.seek(0)
            return complaints.read().strip().rpartition("\n")[2] or "it ended without an answer"


async def _call(server: StdioServerParameters, complaints: TextIO) -> str | None:
    with anyio.fail_after(_SECONDS):
        async with Client(stdio_client(server, errlog=complaints)) as client:
            reply = await client.call_tool("check", {"command": "true"})
    return "".join(getattr(part, "text", "") for part in reply.content) if reply.is_error else None
