"""A route for each declared operation: gather its fields, call its use case, and render the reply."""

import inspect
import re
from collections.abc import Callable, Coroutine
from typing import Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request, Response

from hardwon.http.metrics import Metrics
from hardwon.http.older_clients import for_client
from hardwon.http.openapi import describe
from hardwon.http.parts import read_body
from hardwon.model import operations
from hardwon.model.context import Context
from hardwon.model.entities import TYPES_HEADER
from hardwon.model.json_text import parse_json
from hardwon.model.operations import AnyOperation
from hardwon.model.procedures import Procedure, ProcedureRevision
from hardwon.service import Service

_FIELD = re.compile(r"\{(\w+)\}")
_LONGEST_QUEUED = 32 * 1024
"""A longer question is slow to redact, so it runs beside the queue."""


def router(service: Service, metrics: Metrics) -> APIRouter:
    routes = APIRouter()
    # An id may hold slashes, so `/{id}/versions` must be tried before `/{id}`.
    for name, operation in sorted(operations.ALL.items(), key=lambda named: named[1].path.endswith("}")):
        endpoint = _endpoint(service, metrics, operation)
        for method in [operation.method, *(["GET"] if operation.also_get else [])]:
            routes.add_api_route(
                _FIELD.sub(r"{\1:path}", operation.path.rstrip("/")),
                endpoint,
                methods=[method],
                name=name if method == operation.method else f"{name}_by_url",
                description=inspect.getdoc(service.use_cases[operation]),
                status_code=operation.status,
                response_model=None if operation.reply is type(None) else operation.reply,
                openapi_extra=describe(operation, method),
            )
    return routes


def _endpoint(
    service: Service, metrics: Metrics, operation: AnyOperation
) -> Callable[[Request], Coroutine[Any, Any, Response]]:
    # Each kind of question has its own queue, so that an error waits neither for a search nor for a write.
    queue = CapacityLimiter(service.database.searches_at_once) if operation.also_get else None

    def answer(request: Request, body: bytes) -> Response:
        fields = parse_json(body) if body.strip() else {}
        if isinstance(fields, dict):
            precondition = {"if_match": request.headers.get("if-match")} if operation.sent is ProcedureRevision else {}
            fields = {**precondition, **request.query_params, **fields, **request.path_params}
        sent = operation.sent.parse(fields)
        reply = service.call(operation, request.state.caller, sent)
        if isinstance(reply, Context):
            metrics.count_answer(reply)
        if reply is None:
            return Response(status_code=operation.status)
        headers = {"ETag": f'"{reply.version}"'} if isinstance(reply, Procedure) else None
        known = f"{request.headers.get(TYPES_HEADER, '')},{getattr(sent, 'entity_type', '')}"
        return Response(for_client(reply, known).model_dump_json(), operation.status, headers, "application/json")

    async def endpoint(request: Request) -> Response:
        body = b"" if request.method == "GET" else await read_body(request)
        is_short = len(body) + len(request.scope["query_string"]) <= _LONGEST_QUEUED
        return await to_thread.run_sync(answer, request, body, limiter=queue if is_short else None)

    return endpoint
