"""One Chromium and one server for all. Each test has a tenant of its own."""

import os
import re
from contextlib import closing
from urllib.parse import urlencode

import pytest
from playwright.sync_api import sync_playwright

from hardwon import Memory
from tests.servers.hardwon import Daemon
from tests.servers.programs import program

REFUSED = re.compile("responded with a status of (404|409|422)")


@pytest.fixture(scope="module")
def browser():
    """Playwright holds the thread's event loop, so it must be gone before another module's tests start."""
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program("chromium"))) as it,
    ):
        yield it


@pytest.fixture(scope="module")
def served_home(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def server(served_home):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("MEM_", "MEMORY_"))}
    env |= {"MEM_HOME": str(served_home), "MEM_EMBEDDING_MODEL": "none"}
    with Daemon("serve", "--port", "0", env=env) as process:
        yield process.url()


@pytest.fixture
def memory(server, request):
    with Memory(url=server, tenant=request.node.name) as opened:
        yield opened


@pytest.fixture(scope="module")
def tabs(browser, server):
    """Opening a tab costs more than most tests."""
    with browser.new_context(base_url=server, permissions=["clipboard-read", "clipboard-write"]) as context:
        faults = []
        context.on(
            "console", lambda said: said.type == "error" and not REFUSED.search(said.text) and faults.append(said.text)
        )
        context.on("weberror", lambda error: faults.append(error.error.message))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
        yield context.new_page(), context.new_page(), faults


@pytest.fixture
def page(tabs):
    """It fails the test on any error in the console, any dialog, and any request to another site."""
    opened, _, faults = tabs
    faults.clear()
    opened.context.clear_cookies()
    opened.set_viewport_size({"width": 1280, "height": 800})
    opened.emulate_media(color_scheme="light")
    yield opened
    assert faults == []


@pytest.fixture
def other_tab(tabs):
    return tabs[1]


@pytest.fixture
def visit(page, request):
    return lambda path, tab=page: tab.goto(
        f"{path}{'&' if '?' in path else '?'}{urlencode({'tenant': request.node.name})}"
    )
