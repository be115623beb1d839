"""Decode OTLP, as protobuf or as JSON, into plain spans."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import DecodeError
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue
from opentelemetry.proto.trace.v1.trace_pb2 import Status

from hardwon.formats.agents.fields import object_at
from hardwon.formats.agents.messages import objects_in
from hardwon.model import limits
from hardwon.model.fields import storable
from hardwon.model.problems import InvalidInputError, TooLargeError
from hardwon.redaction import redact

_TRACE_ID_BYTES = 16
_SPAN_ID_BYTES = 8
_PROBLEM_LENGTH = 300


@dataclass(frozen=True)
class Span:
    resource: Mapping[str, Any]
    library: str
    """The instrumentation that made it."""
    trace_id: str
    id: str
    """Both are hexadecimal, or empty if they are not valid."""
    is_root: bool
    name: str
    start: int
    end: int
    """Both are nanoseconds since 1970."""
    attributes: Mapping[str, Any]
    has_failed: bool
    status: str
    exception: Mapping[str, Any]
    """The attributes of the last one that it recorded."""


def spans_in_protobuf(body: bytes) -> Iterator[Span]:
    try:
        export = ExportTraceServiceRequest.FromString(body)
    except DecodeError:
        raise InvalidInputError("it is not an ExportTraceServiceRequest in protobuf, or it is cut off") from None
    _refuse_a_crowd(sum(len(scope.spans) for sender in export.resource_spans for scope in sender.scope_spans))
    return _spans(export)


def spans_in_json(value: object) -> Iterator[Span]:
    if not isinstance(value, dict):
        raise InvalidInputError("it is not OTLP: expected an object with `resourceSpans`")
    senders = objects_in(value.get("resourceSpans") or value.get("resource_spans"))
    scopes = (scope for one in senders for scope in objects_in(one.get("scopeSpans") or one.get("scope_spans")))
    _refuse_a_crowd(sum(len(objects_in(object_at(scope).get("spans"))) for scope in scopes))
    # An exporter that cuts a long value may leave half of an emoji, for which protobuf would refuse the whole export.
    whole = storable(json.dumps(value, ensure_ascii=False))
    try:
        return _spans(json_format.Parse(whole, ExportTraceServiceRequest(), ignore_unknown_fields=True))
    except json_format.ParseError as error:
        cause = redact(str(error)).rpartition("Failed to parse ")[2][:_PROBLEM_LENGTH].rstrip(".")
        raise InvalidInputError(f"it is not OTLP: {cause}") from None


def _refuse_a_crowd(spans: int) -> None:
    if spans > limits.MAX_SPANS_PER_REQUEST:
        raise TooLargeError(f"one export holds at most {limits.MAX_SPANS_PER_REQUEST:,} spans: send smaller batches")


def _spans(export: ExportTraceServiceRequest) -> Iterator[Span]:
    for sender in export.resource_spans:
        resource = _attributes(sender.resource.attributes) if sender.scope_spans else {}
        for scope in sender.scope_spans:
            for span in scope.spans:
                raised = [event for event in span.events if event.name.rpartition(".")[2] == "exception"]
                yield Span(
                    resource=resource,
                    library=scope.scope.name,
                    trace_id=_id(span.trace_id, _TRACE_ID_BYTES),
                    id=_id(span.span_id, _SPAN_ID_BYTES),
                    is_root=not _id(span.parent_span_id, _SPAN_ID_BYTES),
                    name=span.name,
                    start=span.start_time_unix_nano,
                    end=max(span.start_time_unix_nano, span.end_time_unix_nano),
                    attributes=_attributes(span.attributes),
                    has_failed=span.status.code == Status.STATUS_CODE_ERROR,
                    status=span.status.message,
                    exception=_attributes(raised[-1].attributes) if raised else {},
                )


def _id(sent: bytes, size: int) -> str:
    """OTLP's JSON has ids in hexadecimal, which protobuf's parser took for base64. That is undone here."""
    if 2 * len(sent) == 3 * size:
        try:
            sent = bytes.fromhex(b64encode(sent).decode())
        except ValueError:
            return ""
    return sent.hex() if len(sent) == size and any(sent) else ""


def _attributes(pairs: Iterable[KeyValue]) -> dict[str, Any]:
    return {pair.key: _plain(pair.value) for pair in pairs}


def _plain(value: AnyValue) -> Any:
    match kind := value.WhichOneof("value"):
        case "array_value":
            return [_plain(item) for item in value.array_value.values]
        case "kvlist_value":
            return _attributes(value.kvlist_value.values)
        case "string_value" | "bool_value" | "int_value" | "double_value":
            return getattr(value, kind)
    return None
