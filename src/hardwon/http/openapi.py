"""Add to the OpenAPI spec what FastAPI cannot see: the bodies that routes parse themselves, and the guard."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel, create_model
from pydantic.json_schema import models_json_schema

from hardwon.http.guard import OPEN_PATH
from hardwon.http.problems import Problem
from hardwon.model.evidence import IngestNamed
from hardwon.model.fields import Named
from hardwon.model.operations import AnyOperation

_REFERENCE = "#/components/schemas/{model}"
_shapes: set[type[BaseModel]] = {Problem}


def takes(shape: type[BaseModel], *, or_many: bool = False) -> dict[str, Any]:
    """A route's `openapi_extra`."""
    _shapes.add(shape)
    one = {"$ref": _REFERENCE.format(model=shape.__name__)}
    schema = {"anyOf": [one, {"type": "array", "items": one}]} if or_many else one
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def describe(operation: AnyOperation, method: str) -> dict[str, Any]:
    """The `openapi_extra` of a declared operation's route."""
    schema = operation.sent.model_json_schema()
    has_body = method in ("POST", "PUT", "PATCH") and operation.sent not in (IngestNamed, Named)
    parameters = [
        {
            "name": name,
            "in": "path" if name in operation.path_fields else "query",
            "required": name in operation.path_fields or name in schema.get("required", ()),
            "schema": field,
        }
        for name, field in schema["properties"].items()
        if name in operation.path_fields or not has_body
    ]
    body = takes(_without_path_fields(operation)) if has_body else {}
    return {"parameters": parameters, **body}


@cache
def _without_path_fields(operation: AnyOperation) -> type[BaseModel]:
    sent: type[BaseModel] = operation.sent
    if not operation.path_fields:
        return sent
    fields: dict[str, Any] = {
        name: (field.annotation, field)
        for name, field in sent.model_fields.items()
        if name not in operation.path_fields
    }
    return create_model(f"{sent.__name__}Body", __doc__=sent.__doc__, **fields)


def complete_spec(app: FastAPI) -> None:
    generate = app.openapi

    def completed() -> dict[str, Any]:
        spec = generate()
        _, schemas = models_json_schema([(shape, "validation") for shape in _shapes], ref_template=_REFERENCE)
        spec["components"]["schemas"] |= schemas["$defs"]
        spec["components"]["securitySchemes"] = {
            "apikey": {"type": "apiKey", "in": "header", "name": "apikey"},
            "bearer": {"type": "http", "scheme": "bearer"},
        }
        spec["security"] = [{"apikey": []}, {"bearer": []}]
        spec["paths"][OPEN_PATH]["get"]["security"] = []
        return spec

    app.openapi = completed  # type: ignore[method-assign]
