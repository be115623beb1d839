import re

from prometheus_client.parser import text_string_to_metric_families

from hardwon.model.problems import UnavailableError
from tests.transcripts import NO_UPSTREAM, pushing, said


def samples(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}


def test_a_service_whose_store_is_down_is_alive_but_not_ready(client, service, monkeypatch):
    def fail():
        raise UnavailableError("the store cannot be used")

    assert client.get("/readyz").status_code == 200
    monkeypatch.setattr(service.health, "backlog", fail)

    ready = client.get("/readyz")

    assert (ready.status_code, "retry-after" in ready.headers) == (503, True)
    assert (client.get("/healthz").status_code, client.get("/metrics").status_code) == (200, 200)


def test_metrics_show_the_queue_the_requests_and_the_answers(client, ingest):
    client.post("/memory/ingest", json={"records": [said("hi")]})
    assert samples(client)["hardwon_queue_depth",] == 1

    ingest(pushing())
    for error in (NO_UPSTREAM.format("cart"), "unheard of"):
        client.get("/memory/context", params={"error": error})

    found = samples(client)
    assert (found["hardwon_queue_depth",], found["hardwon_queue_age_seconds",]) == (0, 0)
    assert (found["hardwon_answers_total", "1"], found["hardwon_answers_total", "none"]) == (1, 1)
    assert found["hardwon_request_seconds_count", "POST", "/memory/ingest", "202"] == 2


def test_metrics_hold_no_text_of_a_users(client):
    client.get("/memory/items/zebra?project=zebra", headers={"x-tenant-id": "zebra"})
    client.request("ZEBRA", "/zebra")

    assert ("hardwon_request_seconds_count", "GET", "/memory/items/{id}", "404") in samples(client)
    assert "zebra" not in client.get("/metrics").text.lower()


def test_the_spec_describes_every_body_and_has_no_dangling_reference(client):
    reply = client.get("/openapi.json")

    spec = reply.json()
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', reply.text)) == spec["components"]["schemas"].keys()
    operations = {(path, verb): told for path, verbs in spec["paths"].items() for verb, told in verbs.items()}
    bodiless = [
        path for (path, verb), told in operations.items() if verb in ("post", "patch") and "requestBody" not in told
    ]
    assert bodiless == ["/memory/ingest/{ingest_id}/retry", "/memory/candidates/{id}/dismiss"]
    refusals = {path: told["responses"]["4XX"]["content"] for (path, _), told in operations.items()}
    assert [path for path, forms in refusals.items() if "application/problem+json" not in forms] == ["/v1/traces"]
    assert {"error", "tool"} <= {parameter["name"] for parameter in operations["/memory/context", "get"]["parameters"]}
