"""The Python, command-line and HTTP surfaces as lines that can be compared.

A line is the path to one thing that a caller can rely on, as in `mem > context > --limit > takes a value`.
An input that a caller must give ends in ` (required)`.
"""

import dataclasses
import inspect
import json
from importlib import import_module
from typing import Literal, Unpack, get_args, get_origin, get_type_hints

import typer
from pydantic import BaseModel

from hardwon.model.fields import Request
from hardwon.temporal import Assignment, Route

_REQUIRED = " (required)"
_BUILT_BY_CALLERS = (Request, Assignment, Route)
"""Any other model is only returned, so a new field in it asks nothing of a caller."""
_PROTOCOLS = {"__init__", "__call__", "__enter__", "__exit__", "__aenter__", "__aexit__"}


def breaks(frozen, current):
    """What a caller of the frozen surface would trip over. Of a thing that is gone, the parts are not listed."""
    before, now = _by_path(frozen), _by_path(current)
    gone = [path for path in before if path not in now]
    demanded = [path for path, required in now.items() if required and not before.get(path)]
    return [
        *(f"gone: {path}" for path in gone if _owner(path) not in gone),
        *(f"newly required: {path}" for path in demanded if _owner(path) in before),
    ]


def _by_path(lines):
    return {line.removesuffix(_REQUIRED): line.endswith(_REQUIRED) for line in lines}


def _owner(path):
    return path.rpartition(" > ")[0]


def _line(path, required):
    return path + _REQUIRED if required else path


# Python


def of_package():
    names = "hardwon hardwon.temporal hardwon.langchain hardwon.openai_agents hardwon.pydantic_ai"
    return of_modules(*map(import_module, names.split()))


def of_modules(*modules):
    for module in modules:
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            yield from _of_class(path, value) if inspect.isclass(value) else _of_function(path, value)


def _of_class(path, cls):
    yield path
    if issubclass(cls, Exception):
        yield from (f"{path} > is caught as {base.__name__}" for base in cls.__mro__[1:-2])
    for name, (annotation, required) in _fields(cls).items():
        yield _line(f"{path} > {name}", required and issubclass(cls, _BUILT_BY_CALLERS))
        yield from _choices(f"{path} > {name}", annotation)
    # What a library's base class brings is that library's promise.
    own = [base for base in cls.__mro__ if base.__module__.partition(".")[0] == cls.__module__.partition(".")[0]]
    names = {name for base in own for name in vars(base) if name in _PROTOCOLS or not name.startswith(("_", "model_"))}
    for name in sorted(names - _fields(cls).keys()):
        member = getattr(cls, name)
        yield from _of_function(f"{path} > {name}", member) if inspect.isroutine(member) else [f"{path} > {name}"]


def _fields(cls):
    """Each with its type, and whether it must be given."""
    if issubclass(cls, BaseModel):
        return {name: (field.annotation, field.is_required()) for name, field in cls.model_fields.items()}
    if dataclasses.is_dataclass(cls):
        parameters = inspect.signature(cls).parameters.values()
        return {one.name: (one.annotation, one.default is one.empty) for one in parameters}
    return {}


def _of_function(path, function):
    yield path
    yield f"{path} > {'is awaited' if inspect.iscoroutinefunction(function) else 'is not awaited'}"
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    for position, one in enumerate(parameters):
        if get_origin(one.annotation) is Unpack:
            [keywords] = get_args(one.annotation)
            for name, annotation in get_type_hints(keywords).items():
                yield _line(f"{path} > {name}", name in keywords.__required_keys__)
                yield from _choices(f"{path} > {name}", annotation)
        elif one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            yield f"{path} > takes any {'arguments' if one.kind is one.VAR_POSITIONAL else 'keywords'}"
        else:
            yield _line(f"{path} > {one.name}", one.default is one.empty)
            if one.kind is not one.KEYWORD_ONLY:
                yield f"{path} > {one.name} > at position {position}"
            yield from _choices(f"{path} > {one.name}", one.annotation)


def _choices(path, annotation):
    if get_origin(annotation) is Literal:
        yield from (f"{path} > may be {choice!r}" for choice in get_args(annotation))
    else:
        for part in get_args(annotation):
            yield from _choices(path, part)


# The command line


def of_commands(app):
    return _of_command("mem", typer.main.get_command(app))


def _of_command(path, command):
    yield path
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for one in command.params:
        if one in arguments:
            own = f"{path} > {one.name.upper()}"
            facts = [f"at position {arguments.index(one)}"]
        else:
            first, *aliases = [*one.opts, *one.secondary_opts]
            own = f"{path} > {first}"
            facts = ["is a flag" if one.is_flag else "takes a value", *(f"also {alias}" for alias in aliases)]
        if one.multiple or one.nargs < 0:
            facts.append("may be repeated")
        yield _line(own, one.required)
        yield from _choices(own, one.type_descriptor.annotation)
        yield from (f"{own} > {fact}" for fact in facts)
    for name, subcommand in sorted(getattr(command, "commands", {}).items()):
        yield from _of_command(f"{path} > {name}", subcommand)


# HTTP


def of_spec(spec):
    """References are followed, since a schema's name is not on the wire."""
    schemas = spec["components"]["schemas"]
    for name, scheme in spec["components"]["securitySchemes"].items():
        yield f"key as {name}: {json.dumps(scheme, sort_keys=True)}"
    for url, methods in spec["paths"].items():
        for method, operation in methods.items():
            path = f"{method.upper()} {url}"
            yield path
            for one in operation.get("parameters", ()):
                own = f"{path} > {one['in']} {one['name']}"
                yield _line(own, one.get("required"))
                yield from _of_schema(own, one["schema"], schemas, is_input=True)
            if body := operation.get("requestBody"):
                yield _line(f"{path} > body", body.get("required"))
                yield from _of_content(f"{path} > body", body, schemas, is_input=True)
            for status, reply in operation["responses"].items():
                yield f"{path} > reply {status}"
                yield from _of_content(f"{path} > reply {status}", reply, schemas, is_input=False)


def _of_content(path, holder, schemas, is_input):
    for media_type, content in holder.get("content", {}).items():
        yield f"{path} > as {media_type}"
        yield from _of_schema(path, content.get("schema", {}), schemas, is_input)


def _of_schema(path, schema, schemas, is_input):
    forms = list(_forms(schema, schemas))
    if not is_input and all(form.get("type") != "null" for form in forms):
        yield f"{path} > is never null"
    for form in forms:
        if "type" in form and (is_input or form["type"] != "null"):
            yield f"{path} > is {form['type']}"
        yield from (
            f"{path} > may be {one!r}" for one in ([form["const"]] if "const" in form else form.get("enum", ()))
        )
        for keyword, parts in (("items", "each item"), ("additionalProperties", "each value")):
            if isinstance(form.get(keyword), dict):
                yield f"{path} > {parts}"
                yield from _of_schema(f"{path} > {parts}", form[keyword], schemas, is_input)
        for name, field in form.get("properties", {}).items():
            required = name in form.get("required", ())
            yield _line(f"{path} > {name}", required and is_input)
            if required and not is_input:
                yield f"{path} > {name} > is always there"
            yield from _of_schema(f"{path} > {name}", field, schemas, is_input)


def _forms(schema, schemas):
    if "$ref" in schema:
        yield from _forms(schemas[schema["$ref"].rpartition("/")[2]], schemas)
    elif "anyOf" in schema:
        for form in schema["anyOf"]:
            yield from _forms(form, schemas)
    else:
        yield schema
