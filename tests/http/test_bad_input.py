import json
import re

from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hardwon.model import limits
from hardwon.model.operations import QUERY
from tests.store.traces import every_row
from tests.transcripts import NO_MODULE, ran, said

NO_YAML = NO_MODULE.format("yaml")
FIX = {"id": "fix", "error": NO_YAML, "steps": ["pip install pyyaml"], "tool": "python", "command": "python app.py"}
GOOD = said("fine")

# A request, and what its refusal must name.
REFUSED = [
    ("POST ingest", b"", "line 1"),
    ("POST ingest", b'{"records": [\n{"role": }]}', "line 2"),
    ("POST ingest", b'{"records": "\xff"}', "UTF-8"),
    ("POST ingest", b"[" * 100_000, "nested"),
    ("POST ingest", b"9" * 5000, "number"),
    ("POST ingest", "text", "JSON object"),
    ("POST ingest", {}, "records"),
    ("POST ingest", {"records": []}, "records"),
    ("POST ingest", {"records": [GOOD, None]}, "records[1]"),
    ("POST ingest", {"records": [GOOD, {"role": "user"}]}, "records[1].text"),
    ("POST ingest", {"records": [GOOD, said("x", "robot")]}, "records[1].role"),
    ("POST ingest", {"records": [said("x", "\ud83d")]}, "records[0].role"),
    ("POST ingest", {"records": [said("x", timestamp="yesterday")]}, "records[0].timestamp"),
    ("POST ingest", {"records": [said("x", timestamp="9999-12-31T23:59:59-09:00")]}, "timestamp"),
    ("POST ingest", {"records": [said("x", source_position=-1)]}, "source_position"),
    ("POST ingest", {"records": [ran("x", exit_code=2**64)]}, "exit_code"),
    ("POST ingest", {"records": [GOOD], "projet": "shop"}, "did you mean 'project'"),
    ("POST ingest", {"records": [GOOD], "project": "a\u0000"}, "project"),
    ("POST ingest", {"records": [GOOD], "ingest_id": "\ud83d"}, "ingest_id"),
    ("POST ingest", [{"records": [GOOD]}, {"records": [said(7)]}], "ingest [1]: records[0].text"),
    ("POST ingest?wait=nan", {"records": [GOOD]}, "wait"),
    ("POST ingest?wait=-1", {"records": [GOOD]}, "wait"),
    ("GET ingest/a%00b", None, "ingest_id"),
    ("GET context", None, "error"),
    ("GET context?error=x&limit=0", None, "limit"),
    ("GET context?error=x&projet=shop", None, "did you mean 'project'"),
    ("GET query?entity_type=recipe", None, "entity_type"),
    ("GET query?since=last+week", None, "since"),
    ("GET query?limit=1001", None, "limit"),
    ("GET query?q=yaml", None, "did you mean 'query'"),
    ("POST query", {"query": "yaml", "top_k": 3}, "did you mean 'limit'"),
    ("POST query", {"query": "yaml", "user_id": "u1"}, "did you mean 'project'"),
    ("POST query", {"query": "yaml", "user_id": "u1", "project": ""}, "did you mean 'project'"),
    ("GET errors?solved=maybe", None, "solved"),
    ("POST fixes", {"error": NO_YAML, "steps": "ls"}, "steps"),
    ("POST outcomes", {"memory_id": "fix"}, "success"),
    ("POST outcomes", {"memory_id": "fix", "success": True, "quality": float("nan")}, "quality"),
    ("PATCH items/fix", {"status": "gone"}, "status"),
    ("PATCH items/fix", {"confidence": 1}, "confidence"),
    ("PATCH items/fix", {"\ud83d": 1}, ""),
]


def send(client, request, body):
    verb, path = request.split()
    return client.request(verb, f"/memory/{path}", content=body if isinstance(body, bytes) else json.dumps(body))


def assert_is_problem(reply, status):
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json"), reply.url
    assert reply.json().keys() == {"type", "title", "status", "detail"}
    assert reply.json()["status"] == status


def test_a_refusal_names_the_field_and_stores_nothing(client, subtests):
    client.post("/memory/fixes", json=FIX)
    before = every_row()

    for request, body, named in REFUSED:
        with subtests.test(f"{request}: {named}"):
            reply = send(client, request, body)
            assert_is_problem(reply, 422)
            assert named in reply.json()["detail"]

    assert every_row() == before


def test_an_unknown_route_or_method_is_a_problem_too(client):
    assert_is_problem(client.get("/memory/nothing"), 404)
    assert_is_problem(client.put("/memory/fixes"), 405)


def test_a_fault_of_the_service_shows_nothing_of_its_cause(client, service, monkeypatch):
    monkeypatch.setitem(service.use_cases, QUERY, lambda *_: {}["inner detail"])

    reply = TestClient(client.app, client.base_url, raise_server_exceptions=False).get("/memory/query")

    assert_is_problem(reply, 500)
    assert "inner detail" not in reply.text


def test_a_record_of_two_megabytes_in_a_request_of_thirty_two_is_accepted(client):
    body = json.dumps({"records": [said("word " * 420_000)]}).ljust(32 * 2**20)

    assert client.post("/memory/ingest", content=body).status_code == 202


def test_what_is_over_a_limit_is_refused(client, monkeypatch):
    too_long = client.post("/memory/ingest", json={"records": [said("x" * (limits.MAX_TEXT_LENGTH + 1))]})
    too_many = client.post("/memory/ingest", json=[{"records": [GOOD]}] * (limits.MAX_INGESTS_PER_BATCH + 1))
    monkeypatch.setattr(limits, "MAX_REQUEST_BYTES", 1000)
    body = json.dumps({"records": [GOOD]}).ljust(1001).encode()

    assert_is_problem(too_long, 422)
    assert "records[0].text" in too_long.json()["detail"]
    assert_is_problem(too_many, 413)
    assert_is_problem(client.post("/memory/ingest", content=body), 413)
    assert_is_problem(client.post("/memory/ingest", content=iter([body])), 413)
    assert client.get("/memory/status").json()["records"] == 0


RECORD = ran(
    "make", "error: no rule", 1, tool="make", cwd="/", is_error=True, source_position=0, timestamp="2026-03-02"
)
VALID = {
    "POST ingest": {
        "records": [RECORD],
        "project": "p",
        "source": "s",
        "run_id": None,
        "ingest_id": None,
        "success": True,
    },
    "POST context": {"error": NO_YAML, "tool": "python", "command": "python app.py", "project": None, "limit": 1},
    "POST query": dict.fromkeys(["query", "tool", "source", "since", "until", "entity_type", "cursor", "limit"]),
    "POST fixes": FIX | {"id": None, "project": None},
    "POST outcomes": {"memory_id": "fix", "success": True, "quality": 1, "note": "", "outcome_id": None},
    "PATCH items/fix": {"steps": ["ls"], "status": "active"},
}
TEXTS = st.lists(
    st.sampled_from([*"\0\ud83d\n \"'`$\\#*(<|;-=é数", "<<E", "error: ", "a"]) | st.text(max_size=3), max_size=5
).map("".join)
VALUES = (
    TEXTS
    | st.lists(TEXTS, max_size=2)
    | st.integers()
    | st.floats()
    | st.booleans()
    | st.dictionaries(TEXTS, TEXTS, max_size=1)
)


@st.composite
def spoiled(draw, body):
    field = draw(st.sampled_from(sorted(body)))
    if "records" in body and draw(st.booleans()):
        return body | {"records": [draw(spoiled(RECORD))]}
    return body | {field: draw(VALUES)}


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(request_=st.sampled_from(sorted(VALID)), data=st.data())
def test_no_value_in_any_field_breaks_the_service(client, service, request_, data):
    if client.get("/memory/items/fix").status_code == 404:
        client.post("/memory/fixes", json=FIX)

    reply = send(client, request_, data.draw(spoiled(VALID[request_])))

    assert reply.status_code < 500
    if request_ == "POST ingest" and reply.is_success:
        service.worker.work_once()
        assert client.get(reply.json()["status_url"]).json()["status"] == "done"


def test_a_long_list_is_refused_at_its_first_bad_item(client):
    reply = client.post("/memory/ingest", json={"records": [GOOD, *[{"role": "x", "text": ""}] * 1000]})
    assert re.findall(r"records\[\d+\]|more$", reply.json()["detail"]) == ["records[1]"]


def test_a_field_may_be_named_as_go_or_a_chat_api_names_it(client):
    records = [{"Role": "tool_result", "Text": "no rule", "Command": "make", "ExitCode": 2, "Cwd": ""}]
    sent = {"IngestID": "go", "RunID": "", "Records": [*records, {"role": "user", "content": "try again"}]}
    assert client.post("/memory/ingest", json=sent).json()["ingest_id"] == "go"
    stored = client.get("/memory/query", params={"entity_type": "record"}).json()["results"]
    assert {record["content"] for record in stored} == {"no rule", "try again"}
