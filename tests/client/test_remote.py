"""A service that is down, slow to admit, or not Hardwon at all."""

import json
import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import hardwon
from hardwon import Memory
from hardwon.network.proxies import Route

DONE = {
    "ingest_id": "a",
    "job_id": "j",
    "project": "p",
    "status": "done",
    "status_url": "",
    "records": 1,
    "learned": {},
}


class Replay(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers))
        status, body, headers = self.server.replies.pop(0)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    do_DELETE = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture
def stub():
    """A server that gives its `replies` in turn, and keeps what it was `asked`."""
    with HTTPServer(("127.0.0.1", 0), Replay) as server:
        server.replies, server.asked, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("status", "body", "kind"),
    [
        (200, "<html>Sign in</html>", hardwon.UnavailableError),
        (302, "", hardwon.UnavailableError),
        (401, "Who are you?", hardwon.UnauthorizedError),
        (403, "No.", hardwon.ForbiddenError),
        (404, '{"detail": "Not Found"}', hardwon.UnavailableError),
        (502, "{broken", hardwon.UnavailableError),
    ],
)
def test_another_servers_reply_is_never_taken_for_the_services(stub, status, body, kind):
    stub.replies += [(status, body, {"Content-Type": "application/problem+json"})] * 2
    with Memory(stub.url) as memory:
        for call in (memory.get, memory.forget):
            with pytest.raises(kind, match=stub.url):
                call("fix_0")


def test_a_rate_limit_tells_how_long_to_wait(stub):
    stub.replies.append((429, "", {"Retry-After": "42"}))
    with Memory(stub.url) as memory, pytest.raises(hardwon.RateLimitedError) as refusal:
        memory.ingest_status("a", wait=5)
    assert refusal.value.retry_after == 42


def test_a_wait_for_a_job_outlasts_a_rate_limit(stub):
    stub.replies += [(429, "", {"Retry-After": "0"}), (200, json.dumps(DONE), {})]
    with Memory(stub.url) as memory:
        assert memory.ingest_status("a", wait=5).status == "done"


def test_the_key_the_tenant_and_a_gateways_path_are_sent(stub, monkeypatch):
    monkeypatch.setenv("MEMORY_SERVICE_URL", f"{stub.url}/team/")
    monkeypatch.setenv("MEMORY_API_KEY", "from-the-environment")
    stub.replies.append((204, "", {}))
    with Memory(api_key="given\n", tenant="blue") as memory:
        memory.forget("fix_0")
    [(path, headers)] = stub.asked
    assert (path, headers["apikey"], headers["x-tenant-id"]) == ("/team/memory/items/fix_0", "given", "blue")


def test_a_service_that_is_down_is_named_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://app:hunter2@127.0.0.1:{deaf.getsockname()[1]}"
        with Memory(url) as memory, pytest.raises(hardwon.UnavailableError, match="start `mem serve`") as refusal:
            memory.status()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("url", ["localhost:8080", "./memory", "http://", "http://localhost:port"])
def test_what_is_no_url_is_refused_at_once(url):
    with pytest.raises(hardwon.InvalidInputError, match="write one such as http://localhost:8080"):
        Memory(url)


@pytest.fixture
def proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return monkeypatch.setenv


@pytest.mark.parametrize(("variable", "scheme"), [("HTTP_PROXY", "http"), ("ALL_PROXY", "socks5")])
def test_a_service_on_this_machine_is_called_directly(stub, proxies, variable, scheme):
    proxies(variable, f"{scheme}://127.0.0.1:{stub.server_port}")
    stub.replies.append((204, "", {}))
    with Memory(stub.url) as memory:
        memory.forget("fix_0")
    assert [path for path, _ in stub.asked] == ["/memory/items/fix_0"]  # a proxy is sent the whole URL


def test_a_proxys_fault_names_the_proxy_without_its_password(stub, proxies):
    proxies("HTTP_PROXY", stub.url.replace("//", "//me:hunter2@"))
    stub.replies.append((502, "", {}))
    with Memory("http://memory.invalid") as memory, pytest.raises(hardwon.UnavailableError) as fault:
        memory.status()
    assert f"through the proxy 127.0.0.1:{stub.server_port} (HTTP_PROXY) answered 502" in str(fault.value)
    assert "hunter2" not in str(fault.value)


def test_a_proxy_that_cannot_be_used_is_named_unless_the_host_is_exempt(stub, proxies):
    proxies("ALL_PROXY", stub.url.replace("http", "gopher"))
    with pytest.raises(hardwon.UnavailableError, match=r"\(ALL_PROXY\).*NO_PROXY"):
        Memory("http://memory.invalid")
    proxies("NO_PROXY", "example.com,.invalid")
    assert Route.to("http://memory.invalid:8080").proxy is None
