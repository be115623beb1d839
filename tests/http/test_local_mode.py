import socket

import pytest
import uvicorn
from fastapi.testclient import TestClient

from hardwon.http import create_app, serve
from hardwon.model.problems import InvalidInputError, UnavailableError
from tests.transcripts import said

ANY_ADDRESS = "0.0.0.0"


def statuses(client, header, values):
    return {client.get("/readyz", headers={header: value}).status_code for value in values}


def test_a_key_is_ignored_until_the_first_is_created(client, key):
    assert statuses(client, "apikey", ["YOUR_API_KEY"]) == {200}
    key()
    assert statuses(client, "apikey", ["YOUR_API_KEY"]) == {401}


def test_a_foreign_host_is_refused(client):
    assert statuses(client, "host", ["localhost", "LOCALHOST:9", "127.0.0.1:8080", "[::1]:8080"]) == {200}
    assert statuses(client, "host", ["site.example", "localhost.site.example", "127.0.0.1.example", "[", ""]) == {403}


def test_a_web_page_can_neither_read_nor_write(client):
    assert statuses(client, "origin", ["http://localhost:8080"]) == {200}
    assert statuses(client, "origin", ["https://site.example", "http://localhost:3000", "null"]) == {403}

    client.post("/memory/ingest", json={"records": [said("hi")]}, headers={"origin": "https://site.example"})

    assert client.get("/memory/status").json()["records"] == 0


def test_behind_a_gateway_any_host_is_served_and_no_foreign_origin(service):
    with TestClient(create_app(service, behind_gateway=True), base_url="http://memory.example") as client:
        assert statuses(client, "origin", ["https://memory.example"]) == {200}
        assert statuses(client, "origin", ["https://site.example"]) == {403}


def test_with_a_key_any_host_is_served(client, key):
    client.headers.update(key())

    assert statuses(client, "host", ["memory.example"]) == {200}


@pytest.fixture
def listened_on(monkeypatch):
    """The hosts that `serve` asks for. It gets loopback whatever it asks, and returns at once."""
    hosts, create_server = [], socket.create_server

    def on_loopback(address, **_):
        hosts.append(address[0])
        return create_server(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_, **__: None)
    return hosts


def test_another_address_needs_a_key_or_a_gateway(service, key, listened_on):
    with pytest.raises(InvalidInputError, match="--no-auth"):
        serve(service, ANY_ADDRESS, 0, behind_gateway=False, on_listening=print)
    assert listened_on == []

    serve(service, ANY_ADDRESS, 0, behind_gateway=True, on_listening=print)
    key()
    serve(service, ANY_ADDRESS, 0, behind_gateway=False, on_listening=print)

    assert listened_on == [ANY_ADDRESS] * 2


def test_a_port_that_is_taken_is_named(service):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UnavailableError, match="--port"):
        serve(service, *taken.getsockname(), behind_gateway=False, on_listening=print)
