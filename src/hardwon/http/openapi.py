"""Add to the OpenAPI spec what FastAPI cannot see: the bodies that routes parse themselves, and the guard."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from hardwon.http.guard import OPEN_PATH
from hardwon.http.problems import Problem

_REFERENCE = "#/components/schemas/{model}"
_shapes: set[type[BaseModel]] = {Problem}


def takes(shape: type[BaseModel], *, or_many: bool = False) -> dict[str, Any]:
    """A route's `openapi_extra`."""
    _shapes.add(shape)
    one = {"$ref": _REFERENCE.format(model=shape.__name__)}
    schema = {"anyOf": [one, {"type": "array", "items": one}]} if or_many else one
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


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
