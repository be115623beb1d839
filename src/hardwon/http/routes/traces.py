"""Take OpenTelemetry's traces."""

from typing import Any

from fastapi import APIRouter, Request, Response
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers

from hardwon.formats.otlp.spans import spans_in_json, spans_in_protobuf
from hardwon.formats.otlp.traces import Traces
from hardwon.http import otlp
from hardwon.http.parts import TheCaller, TheService, read_body
from hardwon.model.access import Caller
from hardwon.model.json_text import parse_json
from hardwon.model.problems import TooLargeError
from hardwon.model.spans import CONTENT_SETTINGS
from hardwon.service import Service

router = APIRouter()

_CONTENT: dict[str, Any] = {otlp.JSON: {"schema": {"type": "object"}}, otlp.PROTOBUF: {}}
_REPLIES: dict[int | str, dict[str, Any]] = {
    200: {"description": "An ExportTraceServiceResponse", "content": _CONTENT},
    "4XX": {"description": "A google.rpc.Status; nothing was stored", "content": _CONTENT},
    "5XX": {"description": "A google.rpc.Status", "content": _CONTENT},
}


@router.post(otlp.PATH, responses=_REPLIES, openapi_extra={"requestBody": {"required": True, "content": _CONTENT}})
async def export_traces(service: TheService, caller: TheCaller, request: Request) -> Response:
    """OTLP over HTTP. The reply comes once the spans are on disk."""
    try:
        body = await read_body(request)
    except TooLargeError:
        raise TooLargeError(otlp.TOO_LARGE) from None
    return otlp.reply(request.headers, await run_in_threadpool(_export, service, caller, body, request.headers))


def _export(service: Service, caller: Caller, body: bytes, headers: Headers) -> ExportTraceServiceResponse:
    body, traces = otlp.unpacked(body, headers), Traces()
    traces.add(spans_in_json(parse_json(body)) if otlp.media_type(headers) == otlp.JSON else spans_in_protobuf(body))
    counts = traces.counts()
    service.spans.submit(caller, list(traces.ingests()), counts)

    notes = [f"Not stored: {spans:,} {reason}." for reason, spans in traces.refused.items()]
    for instrumentation in sorted({one.left_out_by for one in counts if one.left_out_by}):
        notes.append(f"Tool calls came without their arguments and results: {CONTENT_SETTINGS[instrumentation]}.")
    response = ExportTraceServiceResponse()
    if notes:
        response.partial_success.rejected_spans = traces.refused.total()
        response.partial_success.error_message = " ".join(notes)
    return response
