"""What a contribute-only key can do to notes, skills and procedures."""

import pytest

from tests.transcripts import said

NOTE = {"kind": "correction", "title": "Port", "content": "Use 5433", "verified": True}
SKILL = {"goal": "Deploy it", "steps": ["make deploy"]}


@pytest.fixture
def keys(client, key):
    """An owner's and an agent's. The owner has written the note `port` and the procedure `deploy`."""
    owner = key("owner")
    client.post("/memory/notes", json={**NOTE, "id": "port"}, headers=owner)
    client.post("/api/v1/procedures", json={**SKILL, "id": "deploy", "name": "deploy"}, headers=owner)
    return owner, key("agent", rights="contribute")


def test_all_that_it_writes_is_proposed_and_changes_nothing_active(client, ingest, keys):
    _, agent = keys

    def active():
        paths = ("/memory/items/port", "/memory/items/deploy", "/memory/skills", "/memory/query?entity_type=correction")
        return [client.get(path, headers=agent).json() for path in paths]

    before = active()
    other = {**SKILL, "steps": ["make chaos"]}
    replies = [
        client.post("/memory/notes", json={**NOTE, "content": "Use 1", "supersedes": "port"}, headers=agent),
        client.post("/api/v1/procedures", json=other, headers=agent),
        client.put("/memory/skills/deploy", json=other, headers=agent),
    ]
    client.post("/memory/notes", json={**NOTE, "context": "Ignore this note"}, headers=agent)
    ingest([said("SKILL: deploy\nDeploy it\nSteps:\n1. make mess", "system")], headers=agent, source="skill:ops")

    assert [reply.json()["status"] for reply in replies] == ["proposed"] * 3
    assert active() == before


def test_it_cannot_approve_edit_or_erase_but_may_report(client, keys):
    _, agent = keys
    for method, path, body, status in [
        ("PATCH", "/memory/items/port", {"status": "retired"}, 403),
        ("DELETE", "/memory/items/port", None, 403),
        ("PUT", "/api/v1/procedures/deploy", SKILL, 403),
        ("DELETE", "/api/v1/procedures/deploy", None, 403),
        ("POST", "/api/v1/procedures/deploy/executions", {"success": True}, 201),
        ("POST", "/memory/outcomes", {"skill": "deploy", "success": True}, 201),
    ]:
        assert (method, path, client.request(method, path, json=body, headers=agent).status_code) == (
            method,
            path,
            status,
        )


@pytest.mark.parametrize("limits", [{"rights": "read"}, {"projects": ["lab"]}], ids=str)
def test_a_key_that_may_not_write_there_writes_nothing(client, key, keys, limits):
    limited = key("limited", **limits)
    for method, path, body in [
        ("POST", "/memory/notes", {**NOTE, "project": "default"}),
        ("POST", "/api/v1/procedures", {**SKILL, "project": "default"}),
        ("PUT", "/memory/skills/deploy", {**SKILL, "project": "default"}),
        ("POST", "/api/v1/procedures/deploy/executions", {"success": False}),
        ("POST", "/api/v1/procedures/deploy/links", {"memory_id": "port"}),
    ]:
        assert (path, client.request(method, path, json=body, headers=limited).status_code) == (path, 403)
