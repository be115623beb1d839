"""One Chromium and one server for all. Each test has a tenant of its own."""

import os
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from hardwon import Memory
from tests.servers.hardwon import Daemon
from tests.servers.programs import program


@pytest.fixture(scope="module")
def browser():
    """Playwright holds the thread's event loop, so it must be gone before another module's tests start."""
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program("chromium"))) as it,
    ):
        yield it


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("MEM_", "MEMORY_"))}
    env |= {"MEM_HOME": str(tmp_path_factory.mktemp("served")), "MEM_EMBEDDING_MODEL": "none"}
    with Daemon("serve", "--port", "0", env=env) as process:
        yield process.url()


@pytest.fixture
def memory(server, request):
    with Memory(url=server, tenant=request.node.name) as opened:
        yield opened


@pytest.fixture
def page(browser, server):
    """It fails the test on any error in the console, any dialog, and any request to another site."""
    faults = []
    with browser.new_context(base_url=server, permissions=["clipboard-read", "clipboard-write"]) as context:
        opened = context.new_page()
        opened.on("console", lambda message: message.type == "error" and faults.append(message.text))
        opened.on("pageerror", lambda error: faults.append(error.message))
        opened.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        opened.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
        yield opened
    assert faults == []


@pytest.fixture
def visit(page, request):
    return lambda path: page.goto(f"{path}{'&' if '?' in path else '?'}tenant={request.node.name}")
