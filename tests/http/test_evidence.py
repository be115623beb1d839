import json

import httpx2

from tests.transcripts import NO_UPSTREAM, installing, pushing, said


def test_a_run_is_accepted_then_learned_then_erased(client, service):
    reply = client.post("/memory/ingest", json={"project": "shop", "ingest_id": "run-41", "records": pushing()})

    accepted = reply.json()
    assert (reply.status_code, accepted["status"], accepted["status_url"]) == (202, "pending", "/memory/ingest/run-41")
    service.worker.start()
    done = client.get("/memory/ingest/run-41?wait=30").json()
    assert done == accepted | {"status": "done", "records": 3, "learned": {"fixes": 1, "skills": 1}, "error": None}
    assert [client.delete("/memory/ingest/run-41").status_code for _ in range(2)] == [204, 404]


def test_an_array_is_answered_with_an_array(client, service):
    service.worker.start()
    batch = [{"ingest_id": "a", "records": pushing()}, {"ingest_id": "b", "records": installing()}]

    statuses = client.post("/memory/ingest?wait=30", json=batch).json()

    assert [(status["ingest_id"], status["status"]) for status in statuses] == [("a", "done"), ("b", "done")]
    assert client.post("/memory/ingest", json=batch[:1]).json() == statuses[:1]
    assert client.post("/memory/ingest/", json=[]).json() == []


def test_a_wait_that_runs_out_gives_the_current_status(client):
    status = client.post("/memory/ingest?wait=0.05", json={"records": pushing()}).json()

    assert status["status"] == client.get(status["status_url"] + "?wait=0.05").json()["status"] == "pending"


def test_a_wait_that_runs_out_on_one_job_still_tells_of_the_others(client, service, monkeypatch):
    def learn_the_second_alone(caller, ingest_id, project):
        found = status(caller, ingest_id, project)
        return found.model_copy(update={"status": "done"}) if ingest_id == "b" else found

    status = service.ingests.status
    monkeypatch.setattr(service.ingests, "status", learn_the_second_alone)

    reply = client.post("/memory/ingest?wait=0.05", json=[{"ingest_id": id, "records": pushing()} for id in "ab"])

    assert [one["status"] for one in reply.json()] == ["pending", "done"]


def test_a_project_in_the_url_is_for_the_ingests_that_name_none(client):
    batch = [{"records": pushing()}, {"records": pushing(), "project": "blog"}]

    statuses = client.post("/memory/ingest?project=shop", json=batch).json()

    assert [status["project"] for status in statuses] == ["shop", "blog"]


def test_a_retry_is_safe_and_other_content_is_a_conflict(client):
    body = {"ingest_id": "run", "records": pushing()}
    first = client.post("/memory/ingest", json=body)

    again = client.post("/memory/ingest", content=json.dumps({**body, "source": None}, indent=2, sort_keys=True))
    other = client.post("/memory/ingest", json={**body, "success": False})

    assert (again.status_code, again.json(), other.status_code) == (202, first.json(), 409)


def test_the_status_url_works_for_any_id(client):
    for id in ("ci/deploy 41", "a?b#c%", "支付", "run/retry", "..", ".", "/"):
        status = client.post("/memory/ingest", json={"ingest_id": id, "records": [said("hi")]}).json()

        assert client.get(status["status_url"]).json() == status
        assert client.post(status["status_url"] + "/retry").json() == status


def test_a_body_is_json_whatever_its_content_type_says(client):
    for content_type in ("application/x-www-form-urlencoded", "text/plain", "multipart/form-data", ""):
        sent = {"headers": {"content-type": content_type}}
        body = json.dumps({"records": [said("a=b&c+d")]})
        assert client.post("/memory/ingest", content=body, **sent).status_code == 202
        assert client.post("/memory/query", content="{}", **sent).json()["results"][0]["content"] == "a=b&c+d"


def test_what_was_accepted_survives_a_killed_server(serving, memory):
    with serving() as (url, process):
        reply = httpx2.post(f"{url}/memory/ingest", json={"records": pushing()}, trust_env=False)
        process.kill()

    assert reply.status_code == 202
    assert memory.ingest_status(reply.json()["ingest_id"]).records == 3
    assert NO_UPSTREAM.format("cart") in [result.content for result in memory.query().results]
