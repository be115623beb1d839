"""A service that is down, slow to admit, or not Hardwon at all."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import hardwon
from hardwon import Memory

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
