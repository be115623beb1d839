import anyio
from mcp import Client

from hardwon.mcp.server import create_server
from hardwon.mcp.tools import Tools


def test_every_argument_has_one_type_and_a_null_still_stands_for_none(memory):
    async def ask():
        async with Client(create_server(Tools(lambda _: memory, None))) as client:
            return (await client.list_tools()).tools, await client.call_tool("search", {"query": None, "since": None})

    tools, reply = anyio.run(ask)
    arguments = [one for tool in tools for one in tool.input_schema["properties"].values()]
    assert {one["type"] for one in arguments} == {"string", "integer", "boolean", "array"}
    assert not [one for one in arguments if "anyOf" in one or None in one.values()]
    assert not reply.is_error
