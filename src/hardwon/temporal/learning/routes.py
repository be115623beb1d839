"""The ways to do a task that a worker's owner has registered."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import ConfigDict, Field, field_validator, model_validator

from hardwon.model.fields import Label, Line, Name, Request
from hardwon.model.problems import InvalidInputError

_MAX_FILE_BYTES = 1024 * 1024
_MONTH = 31 * 24 * 3600


class Route(Request):
    """One of `command`, `workflow` and `activity`, for a task."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    name: Name
    """The `action` of its decisions. Its record is kept under this name."""
    task: Line
    """`*` stands for any task."""
    tool: Line = "*"
    command: list[Label] | None = Field(default=None, min_length=1)
    workflow: Name | None = None
    activity: Name | None = None
    task_queue: Name | None = None
    cwd: Path | None = None
    timeout: float = Field(default=300, gt=0, le=_MONTH)
    """Seconds for each attempt."""
    attempts: int = Field(default=1, ge=1, le=100)
    prompt: Name | None = None
    skill: Name | None = None

    @field_validator("command", mode="before")
    @classmethod
    def _is_a_list(cls, command: object) -> object:
        if isinstance(command, str) or (isinstance(command, list) and any(isinstance(w, dict) for w in command)):
            raise ValueError('no shell is used, so write a list of texts, such as [kubectl, logs, "{context}"]')
        return command

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if sum(target is not None for target in (self.command, self.workflow, self.activity)) != 1:
            raise ValueError("give exactly one of command, workflow and activity")
        if self.command and self.task_queue:
            raise ValueError("task_queue: a command runs on the worker that has its route, so leave this out")
        return self

    def serves(self, tool: str, task: str) -> bool:
        return all(own == "*" or plain(own) == plain(asked) for own, asked in ((self.tool, tool), (self.task, task)))


def plain(text: str) -> str:
    return " ".join(text.casefold().split())


def check_names(routes: Sequence[Route]) -> None:
    for name, count in Counter(route.name for route in routes).items():
        if count > 1:
            raise InvalidInputError(f"{count} routes are named {name!r}: give each its own name")


def read_routes(path: str | Path) -> list[Route]:
    """From YAML or JSON. A command runs in the file's folder, or in its `cwd` from there."""
    path = Path(path)
    document = _load(path)
    listed = document.get("routes") if isinstance(document, dict) else document
    if not isinstance(listed, list):
        raise InvalidInputError(f"{path}: expected `routes:` and a list of them")
    routes = [Route.parse(one, f"{path}: routes[{index}]: ") for index, one in enumerate(listed)]
    check_names(routes)
    return [route.model_copy(update={"cwd": path.absolute().parent / (route.cwd or "")}) for route in routes]


class _AsWritten(yaml.SafeLoader):
    """`no`, `010` and `1.10` reach a command as they are spelled."""

    yaml_implicit_resolvers = {
        first: [resolver for resolver in resolvers if resolver[0].endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def _load(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
        if len(data) > _MAX_FILE_BYTES:
            raise ValueError("a routes file holds 1 MiB at most")
        return json.loads(data) if path.suffix.lower() == ".json" else yaml.load(data, _AsWritten)
    except OSError as error:
        raise InvalidInputError(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InvalidInputError(f"{path}, line {line}: {error.problem}") from None
    except yaml.reader.ReaderError as error:
        raise InvalidInputError(f"{path}: {error.reason} at byte {error.position}: save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"{path}: {error}") from None
