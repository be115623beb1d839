import pytest
from fastapi.testclient import TestClient

from hardwon.http import create_app
from hardwon.model.access import NewKey


@pytest.fixture
def client(service):
    """The app, called in this process. Its jobs stay pending until the test starts the worker."""
    with TestClient(create_app(service), base_url="http://localhost:8080") as opened:
        yield opened


@pytest.fixture
def ingest(client, service):
    """Post a run, and return the reply's body once it is learned."""

    def post(records, headers=None, **fields):
        service.worker.start()
        reply = client.post("/memory/ingest?wait=30", json={"records": records, **fields}, headers=headers)
        assert reply.status_code == 202, reply.text
        return reply.json()

    return post


@pytest.fixture
def key(service):
    """Make a key, and return the headers that send it."""
    return lambda name="ci", **settings: {"apikey": service.keys.create(NewKey(name=name, **settings))}
