"""The routes of procedures."""

import pytest

from tests.transcripts import deploying

ROOT = "/api/v1/procedures"
STEPS = [
    {"action": "Collect the laptop", "description": "Ask at the front desk", "required": True, "conditions": []},
    {"action": "Forward their mail", "description": "", "required": False, "conditions": ["They had customers"]},
]
LEAVING = {"id": "proc_leaving_7", "goal": "See off a colleague", "steps": STEPS, "skills_required": ["sso"]}
ONE = f"{ROOT}/proc_leaving_7"


@pytest.mark.parametrize("slash", ["", "/"])
def test_every_route_answers_with_and_without_the_last_slash(client, slash):
    note = client.post("/memory/notes", json={"kind": "learning", "title": "Desk", "content": "It shuts at five"})
    for method, path, body, status in [
        ("POST", ROOT, LEAVING, 201),
        ("GET", ROOT, None, 200),
        ("GET", ONE, None, 200),
        ("PUT", ONE, {"goal": "Say goodbye"}, 200),
        ("POST", f"{ONE}/executions", {"success": True}, 201),
        ("POST", f"{ONE}/links", {"memory_id": note.json()["id"]}, 201),
        *(("GET", f"{ONE}/{part}", None, 200) for part in ("versions", "executions", "links")),
        ("DELETE", ONE, None, 204),
        ("GET", ONE, None, 404),
    ]:
        reply = client.request(method, path + slash, json=body, follow_redirects=False)
        assert (method, path, reply.status_code) == (method, path, status)


def test_a_procedure_comes_back_as_it_was_sent_to_its_tenant_alone(client):
    acme = {"x-tenant-id": "acme"}
    made = client.post(f"{ROOT}/", json=LEAVING, headers=acme).json()

    assert made.items() >= {**LEAVING, "type": "workflow", "version": 1, "execution_count": 0}.items()
    assert client.get(f"{ROOT}/?limit=20", headers=acme).json() == {
        "procedures": [made],
        "count": 1,
        "next_cursor": None,
    }
    assert client.get(ONE).status_code == 404
    assert client.post(ROOT, json={**LEAVING, "goal": "Something else"}).status_code == 201


def test_a_retry_is_safe_and_other_content_conflicts(client):
    assert client.post(ROOT, json=LEAVING).json() == client.post(ROOT, json=LEAVING).json()
    assert client.post(ROOT, json={**LEAVING, "goal": "Something else"}).status_code == 409


def test_the_five_types_are_listed_by_type_by_query_and_in_pages(client):
    types = ["workflow", "preference", "pattern", "skill", "habit"]
    for type, word in zip(types, ["ships", "dates", "questions", "queries", "mornings"], strict=True):
        client.post(ROOT, json={"type": type, "goal": f"About {word}"})

    def listed(**params):
        return [one["type"] for one in client.get(ROOT, params=params).json()["procedures"]]

    cursor = client.get(ROOT, params={"limit": 3}).json()["next_cursor"]
    assert sorted(listed(limit=3) + listed(cursor=cursor)) == sorted(types)
    assert (listed(type="habit"), listed(query="dates"), listed(query="dates", type="habit")) == (
        ["habit"],
        ["preference"],
        [],
    )
    assert {one["name"] for one in client.get("/memory/skills").json()["skills"]} == {"about-ships", "about-queries"}


def test_a_stale_if_match_changes_nothing(client):
    tag = client.post(ROOT, json=LEAVING).headers["etag"]
    first = client.put(ONE, json={"goal": "Say goodbye"}, headers={"if-match": tag})
    second = client.put(ONE, json={"goal": "Lock the door"}, headers={"if-match": tag})

    assert (first.status_code, second.status_code) == (200, 412)
    assert client.get(ONE).headers["etag"] == first.headers["etag"] != tag
    versions = client.get(f"{ONE}/versions").json()["versions"]
    assert [one["procedure"]["goal"] for one in versions] == ["See off a colleague", "Say goodbye"]
    for fresh in ("*", f'"9", W/{first.headers["etag"]}'):
        assert client.put(ONE, json={"goal": "Say goodbye"}, headers={"if-match": fresh}).status_code == 200


@pytest.mark.parametrize("origin", ["written", "learned"])
def test_the_body_of_a_get_can_be_sent_back_unchanged_or_edited(client, ingest, origin):
    client.post(ROOT, json=LEAVING) if origin == "written" else ingest(deploying("cart"))
    [body] = client.get(ROOT).json()["procedures"]
    path = f"{ROOT}/{body['id']}"

    assert client.put(path, json=body).json() == body
    edited = client.put(path, json={**body, "trigger": "On Fridays", "execution_count": 99}).json()

    assert (edited["version"], edited["trigger"], edited["steps"]) == (2, "On Fridays", body["steps"])
    assert edited["execution_count"] == body["execution_count"]


def test_executions_give_the_count_the_rate_and_the_confidence(client):
    before = client.post(ROOT, json=LEAVING).json()
    for id, success in [("a", True), ("a", True), ("b", True), ("c", True), ("d", False)]:
        client.post(f"{ONE}/executions", json={"outcome_id": id, "success": success})

    after = client.get(ONE).json()
    assert (after["execution_count"], after["success_rate"], after["version"]) == (4, 0.75, 1)
    assert after["confidence"] > before["confidence"]
    assert [one["outcome_id"] for one in client.get(f"{ONE}/executions").json()["executions"]] == list("dcba")
    assert client.post(f"{ONE}/executions", json={"outcome_id": "a", "success": False}).status_code == 409


def test_a_link_shows_at_both_ends_and_stays_inside_the_project(client):
    client.post(ROOT, json=LEAVING)
    for id, project in (("near", "default"), ("far", "lab")):
        client.post(ROOT, json={"id": id, "goal": "Order cake", "project": project})

    statuses = [client.post(f"{ONE}/links", json={"memory_id": id}).status_code for id in ("near", "near", "far", "no")]

    assert statuses == [201, 201, 422, 404]
    assert [one["id"] for one in client.get(f"{ROOT}/near/links").json()["links"]] == [LEAVING["id"]]


@pytest.mark.parametrize(
    ("change", "detail"),
    [
        ({"type": "ritual"}, "type: "),
        ({"goal": " "}, "goal: "),
        ({"steps": [{"description": "Somehow"}]}, "steps[0].action: "),
        ({"steps": ["Begin", {"action": " "}]}, "steps[1].action: "),
        ({"steps": [{"action": "Begin", "requird": False}]}, "did you mean 'required'"),
        ({"steps": ["Again"] * 101}, "steps: "),
    ],
)
def test_a_bad_procedure_is_refused_by_field(client, change, detail):
    reply = client.post(ROOT, json=LEAVING | change)
    assert (reply.status_code, client.get(ROOT).json()["count"]) == (422, 0)
    assert detail in reply.json()["detail"]
