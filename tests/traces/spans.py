"""Spans in OTLP's JSON, and the same as protobuf."""

import json
from base64 import b64encode

from google.protobuf.json_format import ParseDict
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

TRACE = "5b8efff798038103d269b633813fc60c"
ERROR = "InvalidLocation: the region 'Europe' does not exist"
_BEGAN = 1_770_000_000 * 10**9


def value(plain):
    if isinstance(plain, dict):
        return {"kvlistValue": {"values": attributes(plain)}}
    if isinstance(plain, list):
        return {"arrayValue": {"values": list(map(value, plain))}}
    return {"intValue": str(plain)} if isinstance(plain, int) else {"stringValue": plain}


def attributes(named):
    return [{"key": key, "value": value(plain)} for key, plain in named.items() if plain is not None]


def span(number, said, *, error=None, **fields):
    """Its number is its id, and the second in which it began."""
    times = {"startTimeUnixNano": str(_BEGAN + number * 10**9), "endTimeUnixNano": _BEGAN + number * 10**9 + 10**8}
    ids = {"traceId": TRACE, "spanId": f"{number:016x}", "parentSpanId": "f" * 16}
    status = {} if error is None else {"status": {"code": 2, "message": error}}
    return {**ids, **times, **status, "name": "work", "kind": 1, "attributes": attributes(said), **fields}


def tool(number, name, arguments=None, result=None, said=None, **fields):
    call = {"gen_ai.tool.name": name, "gen_ai.tool.call.arguments": arguments, "gen_ai.tool.call.result": result}
    return span(number, {"gen_ai.operation.name": "execute_tool", **call, **(said or {})}, **fields)


def chat(number, prompt, operation="chat", **fields):
    given = json.dumps([{"role": "user", "parts": [{"type": "text", "content": prompt}]}])
    return span(number, {"gen_ai.operation.name": operation, "gen_ai.input.messages": given}, **fields)


def correcting(**fields):
    return [
        chat(1, "Make a bucket for the logs", **fields),
        tool(2, "create_bucket", {"name": "logs", "region": "Europe"}, error=ERROR, **fields),
        tool(3, "create_bucket", '{"region": "eu-west-1", "name": "logs"}', "Created", **fields),
    ]


def export(spans, resource=None):
    sender = {"attributes": attributes({"service.name": "shop"} if resource is None else resource)}
    return {"resourceSpans": [{"resource": sender, "scopeSpans": [{"scope": {"name": "mine"}, "spans": spans}]}]}


def as_protobuf(exported):
    def with_bytes(fields):
        return fields | {key: b64encode(bytes.fromhex(id)).decode() for key, id in fields.items() if key.endswith("Id")}

    converted = json.loads(json.dumps(exported), object_hook=with_bytes)
    return ParseDict(converted, ExportTraceServiceRequest()).SerializeToString()
