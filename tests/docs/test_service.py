"""A block that shows what a service says, or how to reach one, is held against a real one."""

import json
import os
import re
import tomllib
from urllib.parse import urlsplit

import httpx2
import pytest
from mcp import Client, StdioServerParameters

from tests.docs.pages import block_with
from tests.mcp.clients import connected, over_http
from tests.servers.hardwon import keyed_service
from tests.temporal.waiting import until
from tests.transcripts import pushing

CHECKED = [
    REPLY := block_with('"status_url"', "docs/reference/http.md"),
    PROBLEM := block_with('"detail"', "docs/reference/http.md"),
    LOG_LINE := block_with('"request_id"', "docs/how-to/operation.md"),
    MCP_STDIO := block_with('"args"', "docs/how-to/mcp.md"),
    MCP_HTTP := block_with('"headers"', "docs/how-to/mcp.md"),
    CODEX_SETTINGS := block_with("[mcp_servers", "docs/how-to/agents.md"),
    CODEX_INSTRUCTIONS := block_with("Call hardwon's", "docs/how-to/agents.md"),
]


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    """With its key."""
    process, key = keyed_service(tmp_path_factory.mktemp("service"))
    with process:
        yield process, key


@pytest.fixture
def http(daemon):
    process, key = daemon
    with httpx2.Client(base_url=process.url(), headers={"apikey": key}, timeout=120, trust_env=False) as client:
        yield client


def test_an_ingest_is_answered_as_shown(http):
    run = {"project": "shop", "ingest_id": "run-41", "records": pushing()[1:]}
    reply, shown = http.post("/memory/ingest?wait=60", json=run).json(), json.loads(REPLY.text)
    assert reply == http.get(shown["status_url"]).json() == shown | {"job_id": reply["job_id"]}


def test_a_refusal_is_as_shown(http):
    reply = http.post("/memory/ingest", json={"records": [{"role": "robot", "text": "Hello"}]})
    assert reply.json() == json.loads(PROBLEM.text)


@pytest.mark.anyio
async def test_a_request_is_logged_as_shown(http, daemon):
    shown = json.loads(LOG_LINE.text)
    http.post("/memory/ingest", json={"records": pushing()}, headers={"X-Request-ID": shown["request_id"]})
    logged = json.loads((await until(lambda: re.search(f".*{shown['request_id']}.*\n", daemon[0].log), 10))[0])
    assert logged | {"time": shown["time"], "ms": shown["ms"]} == shown


def test_the_command_for_mcp_clients_serves_the_tools():
    server = json.loads(MCP_STDIO.text)["mcpServers"]["hardwon"]
    with connected(Client(StdioServerParameters(**server, env=dict(os.environ)))) as agent:
        assert "lookup_error" in agent.tools()


def test_the_address_and_headers_for_mcp_clients_are_accepted(daemon):
    process, key = daemon
    server = json.loads(MCP_HTTP.text.replace("KEY", key))["mcpServers"]["hardwon"]
    headers = server["headers"] | {"Accept": "application/json, text/event-stream"}
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    url = process.url() + urlsplit(server["url"]).path
    assert "lookup_error" in httpx2.post(url, json=listing, headers=headers, timeout=120, trust_env=False).text


def test_codex_reaches_the_tools_that_it_is_told_to_call(daemon):
    process, key = daemon
    server = tomllib.loads(CODEX_SETTINGS.text)["mcp_servers"]["hardwon"]
    assert (urlsplit(server["url"]).path, server["bearer_token_env_var"]) == ("/mcp", "MEMORY_API_KEY")
    with over_http(process.url(), key) as agent:
        assert set(re.findall(r"`(\w+)`", CODEX_INSTRUCTIONS.text)) <= set(agent.tools())
