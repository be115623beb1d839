"""What any release offered to Python, the command line and HTTP is still offered, and asks for nothing more."""

import json
from types import SimpleNamespace
from typing import Annotated, Literal

import pytest
import typer
from pydantic import create_model

from hardwon.cli import app
from hardwon.http import create_app
from hardwon.model.fields import Request, Shape
from tests.promises.releases import RELEASES, of_every_release
from tests.promises.surfaces import breaks, of_commands, of_modules, of_package, of_spec


def lines_of(file):
    return file.read_text(encoding="utf-8").splitlines()


def spec_of(release):
    return json.loads((release / "openapi.json").read_bytes())


def test_a_release_is_frozen():
    assert "0.1.0" in [release.name for release in RELEASES]


@of_every_release
def test_the_python_surface_holds(release):
    assert breaks(lines_of(release / "python.txt"), of_package()) == []


@of_every_release
def test_the_command_line_holds(release):
    assert breaks(lines_of(release / "cli.txt"), of_commands(app)) == []


@of_every_release
def test_the_routes_hold(release, service):
    assert breaks(of_spec(spec_of(release)), of_spec(create_app(service).openapi())) == []


# Each comparison can fail, and lets an addition pass


def exporting(**names):
    return of_modules(SimpleNamespace(__name__="m", __all__=list(names), **names))


async def awaited(error, tool=None): ...


@pytest.mark.parametrize(
    ("names", "broken"),
    [
        ({"ask": lambda error, tool=None, limit=3: None, "more": lambda needed: None}, []),
        ({"ask": lambda error=None, tool=None: None}, []),
        ({"question": lambda error, tool=None: None}, ["gone: m.ask"]),
        ({"ask": lambda error, program=None: None}, ["gone: m.ask > tool"]),
        ({"ask": lambda error, *, tool=None: None}, ["gone: m.ask > tool > at position 1"]),
        ({"ask": lambda error, tool: None}, ["newly required: m.ask > tool"]),
        ({"ask": lambda error, tool=None, *, limit: None}, ["newly required: m.ask > limit"]),
        ({"ask": awaited}, ["gone: m.ask > is not awaited"]),
    ],
)
def test_a_changed_function_is_judged(names, broken):
    assert breaks(exporting(ask=lambda error, tool=None: None), exporting(**names)) == broken


def test_a_lost_method_is_noticed_though_it_was_inherited():
    calls = type("Calls", (), {"ask": lambda self, error: None})

    assert breaks(exporting(M=type("M", (calls,), {})), exporting(M=type("M", (), {}))) == ["gone: m.M > ask"]


def test_an_error_that_its_old_base_no_longer_catches_is_noticed():
    before, after = (type("Error", (base,), {}) for base in (LookupError, Exception))

    assert breaks(exporting(Error=before), exporting(Error=after)) == ["gone: m.Error > is caught as LookupError"]


@pytest.mark.parametrize(
    ("base", "fields", "broken"),
    [
        (Request, {"role": Literal["user", "system", "tool"], "text": (str, "")}, []),
        (Shape, {"role": Literal["user", "system"], "text": str}, []),
        (Request, {"role": Literal["user", "system"], "text": str}, ["newly required: m.M > text"]),
        (Request, {"role": Literal["user"]}, ["gone: m.M > role > may be 'system'"]),
        (Shape, {"speaker": str}, ["gone: m.M > role"]),
    ],
)
def test_a_changed_model_is_judged(base, fields, broken):
    before = create_model("M", __base__=base, role=Literal["user", "system"])

    assert breaks(exporting(M=before), exporting(M=create_model("M", __base__=base, **fields))) == broken


def commands(**functions):
    made = typer.Typer(add_completion=False)
    made.callback()(lambda: None)
    for name, function in functions.items():
        made.command(name)(function)
    return of_commands(made)


Limit = Annotated[int, typer.Option("--limit", "-n")]


def ask(error: str, limit: Limit = 3): ...
def with_more(error: str, limit: Limit = 3, widen: bool = False): ...
def without_the_option(error: str): ...
def without_the_alias(error: str, limit: int = 3): ...
def without_the_argument(limit: Limit = 3): ...
def needing_the_option(error: str, limit: Limit): ...
def needing_an_argument(error: str, tool: str, limit: Limit = 3): ...


@pytest.mark.parametrize(
    ("functions", "broken"),
    [
        ({"ask": with_more, "other": needing_an_argument}, []),
        ({"question": ask}, ["gone: mem > ask"]),
        ({"ask": without_the_option}, ["gone: mem > ask > --limit"]),
        ({"ask": without_the_alias}, ["gone: mem > ask > --limit > also -n"]),
        ({"ask": without_the_argument}, ["gone: mem > ask > ERROR"]),
        ({"ask": needing_the_option}, ["newly required: mem > ask > --limit"]),
        ({"ask": needing_an_argument}, ["newly required: mem > ask > TOOL"]),
    ],
)
def test_a_changed_command_is_judged(functions, broken):
    assert breaks(commands(ask=ask), commands(**functions)) == broken


def spec_breaks(change):
    spec = spec_of(RELEASES[0])
    change(spec["paths"], spec["components"]["schemas"])
    return breaks(of_spec(spec_of(RELEASES[0])), of_spec(spec))


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        (lambda paths, _: paths.pop("/memory/errors"), "gone: GET /memory/errors"),
        (lambda paths, _: paths["/memory/fixes"]["post"]["responses"].pop("201"), "/memory/fixes > reply 201"),
        (lambda paths, _: paths["/memory/errors"]["get"]["parameters"].pop(0), "/memory/errors > query project"),
        (
            lambda paths, _: paths["/memory/errors"]["get"]["parameters"][0].update(required=True),
            "newly required: GET /memory/errors > query project",
        ),
        (lambda _, shapes: shapes["Question"]["properties"].pop("tool"), "gone: POST /memory/context > body > tool"),
        (
            lambda _, shapes: shapes["Question"]["required"].append("tool"),
            "required: POST /memory/context > body > tool",
        ),
        (lambda _, shapes: shapes["Query"]["properties"]["status"]["enum"].pop(), "status > may be 'retired'"),
        (lambda _, shapes: shapes["Match"]["properties"].pop("steps"), "reply 200 > matches > each item > steps"),
        (lambda _, shapes: shapes["Match"]["required"].remove("steps"), "steps > is always there"),
        (lambda _, shapes: shapes["Match"]["properties"]["id"].update(type="integer"), "id > is string"),
        (
            lambda _, shapes: shapes["Match"]["properties"].update(
                id={"anyOf": [{"type": "string"}, {"type": "null"}]}
            ),
            "id > is never null",
        ),
    ],
)
def test_a_broken_route_is_noticed(change, broken):
    assert spec_breaks(change)[0].endswith(broken)


def test_a_new_route_an_optional_input_and_a_new_field_of_a_reply_break_nothing():
    def add(paths, shapes):
        paths["/memory/new"] = paths["/memory/fixes"]
        shapes["Question"]["properties"]["also"] = {"$ref": "#/components/schemas/WrittenFix"}
        shapes["Match"]["properties"]["reason"] = {"type": "string"}
        shapes["Match"]["required"].append("reason")

    assert spec_breaks(add) == []
