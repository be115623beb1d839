import gzip
import json
from itertools import permutations
from uuid import uuid4

import pytest
from google.rpc.status_pb2 import Status
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceResponse

from hardwon.model import limits
from hardwon.model.problems import UnavailableError
from tests.store.traces import every_row
from tests.traces.spans import ERROR, TRACE, as_protobuf, chat, correcting, export, span, tool

JSON = {"Content-Type": "application/json"}
PROTOBUF = {"Content-Type": "application/x-protobuf"}
GZIP = {"Content-Encoding": "gzip"}
ON_BOTH = pytest.mark.database("sqlite", "postgresql")


@pytest.fixture
def send(client):
    def post(spans, resource=None, headers=None, status=200):
        reply = client.post("/v1/traces", json=export(spans, resource), headers=headers)
        assert reply.status_code == status, reply.text
        return reply.json()

    return post


def steps(memory, project="shop"):
    """Of each fix, once all that was sent is learned. The same ingest again would be no job, and wait for none."""
    memory.ingest([{"role": "user", "text": "The last job"}], project="elsewhere", ingest_id=uuid4().hex)
    return [fix.steps for fix in memory.fixes(project=project).fixes]


@pytest.mark.parametrize("packing", [{}, GZIP], ids=["plain", "gzip"])
@pytest.mark.parametrize("kind", [JSON, PROTOBUF], ids=["json", "protobuf"])
def test_each_encoding_teaches_the_fix_and_is_answered_in_kind(client, memory, kind, packing):
    body = as_protobuf(export(correcting())) if kind is PROTOBUF else json.dumps(export(correcting())).encode()
    reply = client.post("/v1/traces", content=gzip.compress(body) if packing else body, headers=kind | packing)

    assert (reply.status_code, reply.headers["content-type"]) == (200, kind["Content-Type"])
    assert reply.content == (b"" if kind is PROTOBUF else b"{}")
    [[step]] = steps(memory)
    assert "eu-west-1" in step
    assert memory.next_position(f"otel:trace/{TRACE}", project="shop")


@ON_BOTH
def test_spans_teach_the_same_in_any_order_and_when_they_come_twice(send, memory):
    spans = [
        tool(1, "refund", {"order": 7}, error="SessionError: no session is open"),
        tool(2, "open_session", {"user": "clerk"}, "Opened"),
        tool(3, "refund", {"order": 7}, "Refunded"),
    ]
    send(spans)
    [taught] = steps(memory)
    assert "open_session" in taught[0]

    for number, order in enumerate(permutations(spans)):
        for one in order:
            send([one], {"service.name": f"shop-{number}"})
            steps(memory)
        send([*order, order[0]], {"service.name": f"shop-{number}"})
        assert steps(memory, f"shop-{number}") == [taught]
        assert len(memory.query(project=f"shop-{number}", entity_type="record").results) == 3


def test_the_project_is_hardwons_attribute_or_the_service_or_the_keys_own(send, key, memory):
    send(correcting(), {"service.name": "shop", "hardwon.project": "chosen"})
    send(correcting(), {}, key(projects=["own"]))
    assert memory.status().projects == ["chosen", "own"]


@ON_BOTH
def test_other_spans_are_dropped_counted_and_reported(client, send, memory):
    spans = [*correcting(), span(7, {"http.route": "/cart"}), tool(8, "pay", {}, "Paid", traceId="")]
    reply = client.post("/v1/traces", content=as_protobuf(export(spans)), headers=PROTOBUF)
    partly = ExportTraceServiceResponse.FromString(reply.content).partial_success
    send([span(9, {"db.system": "sqlite"})])

    assert partly.rejected_spans == 2
    assert "1 of other kinds" in partly.error_message
    assert "1 without a valid trace id" in partly.error_message
    [count] = memory.status().spans
    assert (count.project, count.read, count.tool_calls, count.dropped) == ("shop", 3, 2, 3)
    assert memory.status().records == 3


def test_counts_follow_a_project_that_is_joined_and_go_with_one_that_is_erased(send, memory):
    send(correcting())
    send(correcting(traceId="a" * 32), {"service.name": "store"})
    memory.join_projects("store", "shop")
    send([chat(5, "And another")], {"service.name": "store"})
    assert [(one.project, one.read) for one in memory.status().spans] == [("shop", 7)]
    memory.forget_project("shop")
    assert memory.status().spans == []


def test_a_service_that_cannot_name_a_project_costs_only_its_own_spans(client, memory):
    senders = [*export(correcting())["resourceSpans"], *export(correcting(), {"service.name": "a\nb"})["resourceSpans"]]
    partly = client.post("/v1/traces", json={"resourceSpans": senders}).json()["partialSuccess"]
    assert (partly["rejectedSpans"], memory.status().projects) == ("3", ["shop"])
    assert "service.name" in partly["errorMessage"]


def test_calls_without_content_are_a_warning_and_no_fix_is_learned_across_one(send, memory, mem):
    failed = correcting()[1]
    partly = send([failed, tool(3, "enable_region"), tool(4, "create_bucket", {"name": "logs", "region": "Europe"})])
    send([failed, tool(3, "create_bucket")], {"service.name": "store"})

    assert "rejectedSpans" not in partly["partialSuccess"]
    assert steps(memory) == steps(memory, "store") == []
    for told in (partly["partialSuccess"]["errorMessage"], mem("status").stdout):
        assert "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT" in told


def test_the_status_tells_when_only_the_model_is_instrumented(send, mem):
    send([chat(1, "Make a bucket")])
    assert "instrument its framework" in mem("status").stdout


def test_secrets_are_redacted_and_a_customers_words_teach_no_lesson(send, memory):
    secret = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    send([chat(1, f"Never use tabs. I am {secret}"), tool(2, "sign_in", {"password": "tr0ub4dor-3"}, error=secret)])
    send(correcting(), {"service.name": secret})
    steps(memory)

    stored = repr(every_row())
    assert "Never use tabs" in stored
    assert secret not in stored
    assert "tr0ub4dor" not in stored
    assert "note" not in memory.status().items


def test_keys_and_rates_hold_and_a_refusal_is_a_status(client, send, key, memory):
    body = as_protobuf(export(correcting()))
    slow, reader, other = key("slow", rate="1/day"), key("reader", rights="read"), key("other", projects=["store"])
    send([], headers=slow)
    replies = [client.post("/v1/traces", content=body, headers=PROTOBUF | one) for one in ({}, reader, other, slow)]

    assert [reply.status_code for reply in replies] == [401, 403, 403, 429]
    assert int(replies[-1].headers["retry-after"]) > 0
    for reply in replies:
        assert reply.headers["content-type"] == "application/x-protobuf"
        assert "key" in Status.FromString(reply.content).message
    send([span(1, {"http.route": "/cart"})], headers=other)
    assert (memory.status().records, memory.status().spans) == (0, [])


@pytest.mark.parametrize(
    ("body", "headers", "status", "cause"),
    [
        (b"{", JSON, 400, "not valid JSON"),
        (b"[]", JSON, 400, "resourceSpans"),
        (b'{"resourceSpans": 3}', JSON, 400, "resourceSpans"),
        (b'{"resourceSpans": [3]}', JSON, 400, "not OTLP"),
        (json.dumps(export([*correcting(), span(4, {}, endTimeUnixNano="noon")])), JSON, 400, "endTimeUnixNano"),
        (as_protobuf(export(correcting()))[:-9], PROTOBUF, 400, "cut off"),
        (b"{}", JSON | GZIP, 400, "gzip"),
        (gzip.compress(b"{}")[:-4], JSON | GZIP, 400, "cut off"),
        (b"{}", JSON | {"Content-Encoding": "br"}, 415, "gzip"),
        (b"{}", {"Content-Type": "text/plain"}, 415, "application/x-protobuf"),
        (b" " * 9000, JSON, 413, "smaller batches"),
        (gzip.compress(b" " * 9000), JSON | GZIP, 413, "unpacked"),
        (json.dumps(export([{}] * 11)), JSON, 413, "at most 10 spans"),
        (json.dumps({"resource_spans": [{"scope_spans": [{"spans": [{}] * 11}]}]}), JSON, 413, "at most 10 spans"),
        (as_protobuf(export([{}] * 11)), PROTOBUF, 413, "at most 10 spans"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_input_is_refused_with_its_cause(client, monkeypatch, body, headers, status, cause):
    monkeypatch.setattr(limits, "MAX_REQUEST_BYTES", 8000)
    monkeypatch.setattr(limits, "MAX_SPANS_PER_REQUEST", 10)
    reply = client.post("/v1/traces", content=body, headers=headers)

    assert reply.status_code == status
    assert cause in (Status.FromString(reply.content).message if headers is PROTOBUF else reply.json()["message"])
    assert client.get("/memory/status").json()["records"] == 0


def test_an_exporter_is_told_to_retry_while_the_store_is_away(client, service, monkeypatch):
    def away(*_):
        raise UnavailableError("the store is away")

    monkeypatch.setattr(service.database, "write", away)
    reply = client.post("/v1/traces", json=export(correcting()))
    assert (reply.status_code, reply.json()) == (503, {"message": "the store is away"})
    assert int(reply.headers["retry-after"]) > 0


def test_half_of_an_emoji_costs_an_export_nothing(client, memory):
    spans = [*correcting(), span(9, {"note": "cut at \ud83d"}, kind="SPAN_KIND_\ud83d")]
    assert client.post("/v1/traces", content=json.dumps(export(spans)), headers=JSON).status_code == 200

    [[step]] = steps(memory)
    assert "eu-west-1" in step


def test_an_empty_export_and_unknown_fields_are_accepted(client, send, memory):
    assert client.post("/v1/traces", content=b"", headers=PROTOBUF).status_code == 200
    assert send(correcting(traceId=TRACE.upper(), mood="fine")) == {}
    assert "eu-west-1" in steps(memory)[0][0]
    assert memory.context(ERROR, project="shop").tier_1
