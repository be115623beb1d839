"""Tenants and projects."""

from tests.transcripts import NO_MODULE, installing, said

NO_YAML = NO_MODULE.format("yaml")


def test_without_keys_the_header_picks_the_tenant(client, ingest):
    ingest([said("hi")], {"x-tenant-id": "équipe".encode()}, ingest_id="theirs")
    ingest([said("hi")], ingest_id="ours")

    def found(tenant):
        reply = client.get("/memory/query", headers={"x-tenant-id": tenant.encode()})
        return [result["ingest_id"] for result in reply.json()["results"]]

    assert list(map(found, ["équipe", "default", "other"])) == [["theirs"], ["ours"], []]
    assert client.get("/memory/ingest/theirs").status_code == 404


def test_a_key_belongs_to_one_tenant(client, ingest, key):
    a, b = key(tenant="a"), key(tenant="b")
    ingest([said("hi")], a, ingest_id="run")

    callers = [a, a | {"x-tenant-id": "a"}, b, b | {"x-tenant-id": "a"}]

    assert [client.get("/memory/ingest/run", headers=one).status_code for one in callers] == [200, 200, 404, 403]


def test_a_write_without_a_project_goes_to_default_or_to_the_keys_only_one(client, ingest, key):
    assert ingest([said("hi")], key("all"))["project"] == "default"
    assert ingest([said("hi")], key("one", projects=["shop"]))["project"] == "shop"
    assert ingest([said("hi")], key("twice", projects=["shop", "shop"]))["project"] == "shop"

    reply = client.post("/memory/ingest", json={"records": [said("hi")]}, headers=key("two", projects=["a", "b"]))
    assert reply.status_code == 403
    assert "`project`" in reply.json()["detail"]


def test_a_read_without_a_project_covers_all_that_the_key_may_read(client, ingest, key):
    for project in ("a", "b", "c"):
        ingest(installing(), project=project)
    client.headers.update(key(projects=["a", "b"]))

    for name, field in (("fixes", "fixes"), ("errors", "errors"), ("query", "results"), ("query?query=pip", "results")):
        assert {entry["project"] for entry in client.get(f"/memory/{name}").json()[field]} == {"a", "b"}
    assert client.get("/memory/status").json()["projects"] == ["a", "b"]
    assert client.post("/memory/context", json={"error": NO_YAML}).json()["seen"]["runs"] == 2


def test_a_key_is_refused_outside_its_projects(client, ingest, key):
    for project in ("blog", "wiki"):
        ingest(installing(), project=project, ingest_id="run")
    id = client.get("/memory/fixes").json()["fixes"][0]["id"]
    client.headers.update(key(projects=["shop"]))
    batch = [{"records": [said("hi")]}, {"records": [said("hi")], "project": "blog"}]

    replies = [
        *(client.get(f"/memory/{name}?project=blog") for name in ("fixes", "errors", "query", "ingest/run")),
        client.get("/memory/context?project=blog&error=x"),
        client.post("/memory/ingest", json=batch),
        client.post("/memory/fixes", json={"project": "blog", "error": NO_YAML, "steps": ["ls"]}),
        client.post("/memory/outcomes", json={"memory_id": id, "success": False}),
        client.delete("/memory/ingest/run?project=blog"),
        *(
            client.request(verb, f"/memory/items/{id}", json={"status": "retired"})
            for verb in ("GET", "PATCH", "DELETE")
        ),
    ]

    assert {reply.status_code for reply in replies} == {403}
    assert client.get("/memory/status").json()["records"] == 0
    assert (
        client.post("/memory/context", json={"error": NO_YAML, "project": "shop", "widen": True}).json()["matches"]
        == []
    )


def test_an_id_that_is_in_several_projects_needs_one_named(client, ingest):
    ingest([said("hi")], project="shop", ingest_id="run")
    second = ingest([said("hi")], project="my blog", ingest_id="run")

    replies = [
        client.get("/memory/ingest/run"),
        client.delete("/memory/ingest/run"),
        client.get("/memory/fixes?ingest_id=run"),
    ]

    assert [reply.status_code for reply in replies] == [409] * 3
    assert second["status_url"] == "/memory/ingest/run?project=my%20blog"
    assert client.delete(second["status_url"]).status_code == 204
    assert client.get("/memory/ingest/run").json()["project"] == "shop"
