"""Each reply that may hold earlier work fits what release 0.1.0 promised."""

import json
from pathlib import Path

from jsonschema import Draft202012Validator

from tests.tasks import CAUSE, FLAKY, mending

RELEASED = json.loads((Path(__file__).parents[1] / "promises" / "0.1.0" / "openapi.json").read_text())


def faults_in(reply, route):
    told = RELEASED["paths"][route][reply.request.method.lower()]["responses"][str(reply.status_code)]
    schema = {**told["content"]["application/json"]["schema"], "components": RELEASED["components"]}
    return [fault.message for fault in Draft202012Validator(schema).iter_errors(reply.json())]


def test_a_released_client_can_read_every_reply_that_holds_work(client, ingest):
    ingest(mending())
    [work] = client.get("/memory/query?entity_type=work").json()["results"]
    item = f"/memory/items/{work['id']}"
    procedure = client.post("/api/v1/procedures/", json={"goal": "Mend a test", "steps": [{"action": "pytest"}]}).json()
    links = f"/api/v1/procedures/{procedure['id']}/links"

    replies = [
        ("/memory/query", client.post("/memory/query", json={"query": FLAKY})),
        ("/memory/query", client.get("/memory/query")),
        ("/memory/brief", client.post("/memory/brief", json={"task": FLAKY})),
        ("/memory/items/{id}", client.get(item)),
        ("/memory/items/{id}", client.patch(item, json={"status": "active"})),
        ("/api/v1/procedures/{id}/links", client.post(links, json={"memory_id": work["id"]})),
        ("/api/v1/procedures/{id}/links", client.get(links)),
    ]

    assert [(route, faults_in(reply, route), CAUSE in reply.text) for route, reply in replies] == [
        (route, [], True) for route, _ in replies
    ]
    assert faults_in(client.get("/memory/status"), "/memory/status") == []


def test_a_client_that_names_the_type_gets_it(client, ingest):
    ingest(mending())
    [work] = client.get("/memory/query?entity_type=work").json()["results"]

    reply = client.get(f"/memory/items/{work['id']}", headers={"x-entity-types": "work"})

    assert (work["entity_type"], reply.json()["entity_type"]) == ("work", "work")
    assert faults_in(reply, "/memory/items/{id}")
