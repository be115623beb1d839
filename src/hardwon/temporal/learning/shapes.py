"""What the workflow, its activities and a task pass to one another. Dataclasses need no converter of their own."""

import json
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from hardwon.model.fields import Line, Name, Prose, Request

WORKFLOW = "AgentLearningWorkflow"


def _as_text(value: object) -> object:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, sort_keys=True)


class Input(Request):
    """The workflow's input, as any client may send it."""

    tool: Line
    task: Annotated[Prose, Field(max_length=16 * 1024)]
    context: Annotated[Prose, Field(max_length=64 * 1024), BeforeValidator(_as_text)] | None = None
    project: Name | None = None
    prompt: Name | None = None
    skill: Name | None = None


@dataclass(frozen=True)
class Task:
    tool: str
    task: str
    context: str = ""
    project: str | None = None


@dataclass(frozen=True)
class PastDecision:
    """Its long texts are shortened."""

    id: str
    task: str
    context: str = ""
    action: str = ""
    reasoning: str = ""
    success: bool | None = None
    quality: float | None = None
    outcome: str = ""
    timestamp: str = ""


@dataclass(frozen=True)
class Assignment:
    """What a route is given."""

    tool: str
    task: str
    context: str = ""
    past_decisions: list[PastDecision] = field(default_factory=list)


@dataclass(frozen=True)
class Choice:
    """A route as the workflow sees it. A command's arguments stay on the worker."""

    reasoning: str
    route: str | None = None
    workflow: str | None = None
    activity: str | None = None
    task_queue: str | None = None
    timeout: float = 0
    attempts: int = 1
    prompt: str | None = None
    skill: str | None = None
    follows: str | None = None
    """The decision just before, if another route failed at this very task."""


@dataclass(frozen=True)
class TaskResult:
    """How a task went."""

    success: bool
    outcome: str = ""
    quality: float | None = None
    prompt: str | None = None
    skill: str | None = None
    records: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Decided:
    tool: str
    task: str
    context: str
    project: str | None
    action: str
    reasoning: str


@dataclass(frozen=True)
class Concluded:
    decision_id: str
    success: bool
    quality: float | None
    outcome: str


@dataclass(frozen=True)
class Use:
    """Of a prompt or a skill."""

    name: str
    success: bool
    quality: float | None
    project: str | None


@dataclass(frozen=True)
class LearningResult:
    success: bool
    outcome: str
    quality: float | None
    route: str | None
    reasoning: str
    decision_id: str | None
    unrecorded: list[str]
    """Why the memory did not take a part of it."""
