import re
import time

import pytest

from hardwon.model.problems import ConflictError, InvalidInputError
from tests.transcripts import NO_MODULE, installing, said

NO_YAML = NO_MODULE.format("yaml")
FIX = {"error": NO_YAML, "tool": "python", "steps": ["uv add pyyaml"]}


def test_every_route_but_the_health_check_needs_a_key(client, key):
    paths = client.get("/openapi.json").json()["paths"] | {"/openapi.json": ["get"], "/unknown": ["get"]}
    key()

    replies = {(path, verb): client.request(verb, re.sub("{.*}", "x", path)) for path in paths for verb in paths[path]}

    assert replies.pop(("/healthz", "get")).status_code == 200
    assert {(reply.status_code, reply.headers["www-authenticate"]) for reply in replies.values()} == {(401, "Bearer")}


def test_a_key_is_sent_as_apikey_or_as_a_bearer_token(client, key):
    secret = key()["apikey"]
    right = [{"apikey": secret}, {"authorization": f"Bearer {secret}"}, {"authorization": f"bearer  {secret}"}]
    wrong = [{"apikey": secret[:-1]}, {"authorization": f"Basic {secret}"}, {"apikey": ""}, {"apikey": b"\xff"}]

    assert [client.get("/readyz", headers=headers).status_code for headers in right + wrong] == [200] * 3 + [401] * 4


def test_revoking_the_last_key_does_not_reopen_the_service(client, service, key):
    headers = key()

    service.keys.revoke("ci", None)

    assert (client.get("/readyz", headers=headers).status_code, client.get("/readyz").status_code) == (401, 401)


def test_a_keys_name_is_taken_until_it_is_revoked(service, key):
    key()
    with pytest.raises(ConflictError):
        key()
    key(tenant="other")
    with pytest.raises(ConflictError, match="--tenant"):
        service.keys.revoke("ci", None)

    service.keys.revoke("ci", "default")
    key()

    assert [one.revoked_at is None for one in service.keys.list()] == [False, True, True]


@pytest.mark.parametrize(
    ("rights", "adding", "curating"),
    [
        ("read", [403] * 4, [403] * 3),
        ("contribute", [202, 202, 201, 201], [403] * 3),
        ("full", [202, 202, 201, 201], [200, 204, 204]),
    ],
)
def test_a_key_does_what_its_rights_allow(client, ingest, key, rights, adding, curating):
    ingest(installing(), ingest_id="run")
    client.headers.update(key(rights=rights))
    [match] = client.post("/memory/context", json={"error": NO_YAML}).json()["matches"]

    replies = [
        client.post("/memory/ingest", json={"records": [said("hi")]}),
        client.post("/memory/ingest/run/retry"),
        client.post("/memory/outcomes", json={"memory_id": match["id"], "success": True}),
        client.post("/memory/fixes", json=FIX),
        client.patch(f"/memory/items/{match['id']}", json={"status": "retired"}),
        client.delete(f"/memory/items/{match['id']}"),
        client.delete("/memory/ingest/run"),
    ]

    assert [reply.status_code for reply in replies] == adding + curating


def test_a_contributed_fix_is_only_a_proposal_until_it_is_approved(client, key):
    agent, person = key("agent", rights="contribute"), key("person")

    def offered():
        return client.post("/memory/context", json={"error": NO_YAML}, headers=agent).json()["matches"]

    fix = client.post("/memory/fixes", json=FIX, headers=agent).json()
    client.post("/memory/outcomes", json={"memory_id": fix["id"], "success": True}, headers=agent)
    assert (fix["status"], offered()) == ("proposed", [])

    client.patch(f"/memory/items/{fix['id']}", json={"status": "active"}, headers=person)
    assert len(offered()) == 1


def test_a_contributor_cannot_revive_a_retired_fix_by_writing_it_again(client, key):
    agent, person = key("agent", rights="contribute"), key("person")
    fix = client.post("/memory/fixes", json=FIX, headers=person).json()
    client.patch(f"/memory/items/{fix['id']}", json={"status": "retired"}, headers=person)

    assert client.post("/memory/fixes", json=FIX, headers=agent).json()["status"] == "retired"


def test_a_key_over_its_rate_is_told_when_to_come_back(client, key):
    slow, other = key("slow", rate="2/hour"), key("other", rate="2/hour")

    replies = [client.get("/readyz", headers=headers) for headers in (slow, slow, slow, other)]

    assert [reply.status_code for reply in replies] == [200, 200, 429, 200]
    assert 3000 < int(replies[2].headers["retry-after"]) <= 3600


def test_a_key_works_again_after_the_time_that_it_was_told(client, key):
    slow = key(rate="1/second")
    while (reply := client.get("/readyz", headers=slow)).status_code != 429:
        pass

    time.sleep(int(reply.headers["retry-after"]))

    assert client.get("/readyz", headers=slow).status_code == 200


def test_a_rate_that_cannot_be_kept_makes_no_key(service, key):
    for rate in ("fast", "0/minute", "1/second;5/minute", "600"):
        with pytest.raises(InvalidInputError, match="rate"):
            key(rate=rate)

    assert not service.keys.are_required()
