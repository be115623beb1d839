"""These walk the OpenAPI spec, so a new route is covered without being named."""

import json
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode

from hardwon import Memory
from hardwon.store.rows import TABLES
from tests.furnished import furnish
from tests.store.traces import every_row
from tests.transcripts import said

VALUES = {
    "error": "error: the zebra is loose",
    "path": "src/gate.py",
    "query": "zebra",
    "records": [said("hello")],
    "steps": ["open gate"],
    "success": False,
    "run_id": "growing",
    "goal": "Open the gate",
    "kind": "learning",
    "title": "Gates",
    "content": "Keep them shut",
    "source": "doc:zoo",
    "lesson": "Shut the gates.",
    "quote": "shut the gates",
    "reader": "laptop",
    "files": [],
    "command": "open gate",
    "guard": {"never": "open gate"},
    "accept": True,
    "old": "zoo",
    "new": "default",
    "answer": '{"lessons": []}',
    "docs": [{"path": "zebra.md", "deleted": True}],
    "commits": [{"hash": "a" * 40, "timestamp": "2026-03-02", "subject": "Shut the gate", "files": ["gate.py"]}],
    "showings": [{"id": "a", "timestamp": "2999-01-01", "kind": "fix", "characters": 9, "memory_id": "written"}],
    "hashes": ["a" * 40],
    "messages": [{"source": "mattermost", "id": "t1", "deleted": True}],
}


def requests(spec, id):
    """A valid request for each route, which names `id` wherever one refers to something stored."""
    for path, verbs in spec["paths"].items():
        for verb, told in verbs.items():
            url = re.sub(r"\{\w+\}", id, path.replace("{project}", "default"))
            params = {one["name"]: VALUES[one["name"]] for one in told.get("parameters", []) if one["name"] in VALUES}
            body = None
            if shape := re.search(r'schemas/(\w+)"', json.dumps(told.get("requestBody"))):
                fields = spec["components"]["schemas"][shape[1]]["properties"]
                body = {name: VALUES.get(name, id) for name in fields if name in VALUES or name == "memory_id"}
            creates = verb == "put" and path.endswith("{name}")
            yield (
                verb,
                url,
                {"params": params, "json": body},
                ("{" in path or "memory_id" in (body or ())) and not creates,
            )


def distinct_requests(spec, ids):
    """One that names nothing is made once."""
    return {repr(request): (id, *request) for id in ids for request in requests(spec, id)}.values()


def stored_rows():
    return {(name, repr(row)) for name, rows in every_row().items() if name in TABLES for row in rows}


def test_no_route_reads_or_changes_another_tenants_data(client, key):
    with Memory(tenant="owner") as memory:
        ids = [*furnish(memory), "groom", memory.candidates(state="promoted").candidates[0].id]
    spec, stranger = client.get("/openapi.json").json(), key(tenant="stranger")
    before = stored_rows()

    for id, verb, url, parts, refers in distinct_requests(spec, ids):
        reply = client.request(verb, url, headers=stranger, **parts)
        is_own_project = url.endswith("/projects/default")
        assert reply.status_code == 404 if refers and not is_own_project else reply.status_code != 422, (verb, url)
        assert not any(other in reply.text for other in ids[1:] if other != id), (verb, url)
        assert verb != "get" or "zebra" not in reply.text.replace(VALUES["error"], ""), (verb, url)

    assert before <= stored_rows()


def test_a_read_only_key_changes_nothing(client, key, memory):
    ids, spec = furnish(memory), client.get("/openapi.json").json()
    reader, before = key(rights="read"), every_row()

    for _, verb, url, parts, _ in distinct_requests(spec, ids):
        client.request(verb, url, headers=reader, **parts)

    assert {**every_row(), "calls": []} == {**before, "calls": []}


@pytest.mark.filterwarnings("ignore")
def test_no_generated_request_gets_a_server_error(serving, memory, pytestconfig):
    furnish(memory)
    with serving() as (url, _):
        schema = schemathesis.openapi.from_url(f"{url}/openapi.json")
        for found in schema.get_all_operations():
            operation = found.ok()
            cases = operation.as_strategy() | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

            @settings(max_examples=pytestconfig.getoption("examples"), suppress_health_check=list(HealthCheck))
            @given(cases)
            def check(case):
                assert case.call().status_code < 500

            check()
