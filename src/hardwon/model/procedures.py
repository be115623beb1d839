"""How something is done. A skill is a procedure, under the names that skills have for its parts."""

from datetime import datetime
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema

from hardwon.model import limits
from hardwon.model.entities import Status
from hardwon.model.fields import Label, Line, Name, Page, PageSize, Prose, Request, Shape, StepText, Text

ProcedureType = Literal["workflow", "preference", "pattern", "skill", "habit"]
SKILL_TYPES: tuple[ProcedureType, ...] = ("skill", "workflow")

_Lines = Annotated[list[StepText], Field(max_length=limits.MAX_STEPS)]


class ProcedureStep(Request):
    action: StepText
    description: Text = Field(default="", max_length=limits.MAX_STEP_LENGTH)
    required: bool = True
    conditions: Label | Annotated[list[Label], Field(max_length=limits.MAX_STEPS)] = []
    """When to take it."""

    @model_validator(mode="before")
    @classmethod
    def _read_text_as_action(cls, sent: Any) -> Any:
        return {"action": sent} if isinstance(sent, str) else sent

    @field_validator("conditions", mode="wrap")
    @classmethod
    def _name_both_forms(cls, sent: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(sent)
        except ValidationError:
            raise ValueError(
                f"write a text of up to {limits.MAX_LABEL_LENGTH:,} characters, or a list of up to {limits.MAX_STEPS}"
            ) from None


class ProcedureText(Request):
    """All that a person can write of a procedure."""

    goal: Line
    type: ProcedureType = "workflow"
    steps: list[ProcedureStep] = Field(default=[], max_length=limits.MAX_STEPS)
    trigger: Label | None = None
    """When to use it."""
    outcome: Label | None = None
    skills_required: _Lines = []
    examples: _Lines = []
    prerequisites: _Lines = []
    precautions: _Lines = []
    instructions: Prose | None = None
    """Whatever else it says, as Markdown."""
    metadata: dict[Name, Label] = Field(default={}, max_length=limits.MAX_STEPS)
    inherited: SkipJsonSchema[list[str]] = Field(default=[], exclude_if=lambda names: not names)
    """Only in a stored version: the parts that this edit left as they were, and so does not hold."""

    @staticmethod
    def parts() -> list[str]:
        return [name for name in ProcedureText.model_fields if name != "inherited"]

    def text_alone(self) -> "ProcedureText":
        return ProcedureText.model_construct(**{name: getattr(self, name) for name in self.parts()})


class NewProcedure(ProcedureText):
    id: Name | None = None
    """Unique within the tenant. It makes a retry safe."""
    name: Name | None = None
    """Unique within the project. It defaults to words of the goal."""
    project: Name | None = None

    @field_validator("id")
    @classmethod
    def _is_no_route(cls, id: str | None) -> str | None:
        if id and id.endswith(("/versions", "/executions", "/links")):
            raise ValueError("its end would be taken for a route, so choose another")
        return id


class ProcedureRevision(ProcedureText):
    id: Name
    name: Name | None = None
    if_match: Label | None = None
    """The version that was edited, or the `If-Match` header. A stale one gets 412."""


class WrittenSkill(ProcedureText):
    """It replaces the text of the project's procedure of this name, or is a new one."""

    name: Name
    type: ProcedureType = "skill"
    project: Name | None = None


class Procedure(ProcedureText):
    id: str
    name: str
    project: str
    status: Status
    is_learned: bool
    """No person has written its text."""
    runs: int
    """The runs that it was learned from."""
    confidence: float
    execution_count: int
    """Those runs, the failed ones that followed it, and its reported outcomes."""
    success_rate: float
    version: int
    updated_at: datetime
    awaits_upgrade: bool = Field(default=False, exclude_if=lambda awaits: not awaits)
    """Only in a list: it rests on an older learner's word alone, until its runs are learned again."""
    is_volunteered: bool = True
    """Briefs and exports hold it: a person wrote, showed or approved it, or independent runs agree on it."""

    @model_validator(mode="before")
    @classmethod
    def _trust_no_run_of_an_older_learner(cls, stored: Any) -> Any:
        if not isinstance(stored, dict) or "is_volunteered" in stored:
            return stored
        is_vouched = not stored.get("is_learned") or stored.get("type") == "workflow" or stored.get("version") != 1
        return {**stored, "is_volunteered": is_vouched and stored.get("status") == "active"}


class ProcedurePage(Page):
    procedures: list[Procedure]


class ProcedureFilter(Request):
    project: Name | None = None
    type: ProcedureType | None = None
    status: Status = "active"
    query: Text | None = None
    limit: PageSize = 20
    cursor: Label | None = None


class SkillSummary(Shape):
    id: str
    name: str
    project: str
    description: str
    when_to_use: str
    runs: int
    invocation_count: int
    success_rate: float
    confidence: float
    is_volunteered: bool = True
    """Briefs and exports hold it."""


class Skill(SkillSummary):
    steps: list[str]
    examples: list[str]
    prerequisites: list[str]
    precautions: list[str]
    instructions: str | None
    status: Status

    @classmethod
    def of(cls, procedure: Procedure, invocations: int) -> Self:
        own = {"description": procedure.goal, "when_to_use": procedure.trigger or "", "invocation_count": invocations}
        return cls.model_validate({**dict(procedure), **own, "steps": [step_line(step) for step in procedure.steps]})


class SkillPage(Page):
    skills: list[SkillSummary]


class SkillNamed(Request):
    name: Name
    project: Name | None = None
    """Needed when the name is in several projects."""


class NewLink(Request):
    id: Name
    memory_id: Name


def step_line(step: ProcedureStep) -> str:
    """For a list of plain steps. Whatever is not the action is a comment."""
    conditions = [step.conditions] if isinstance(step.conditions, str) else step.conditions
    remarks = [*([] if step.required else ["optional"]), *conditions, step.description]
    said = "; ".join(" ".join(remark.split()) for remark in remarks if remark)
    if not said:
        return step.action
    return f"# {said}\n{step.action}" if "\n" in step.action else f"{step.action}  # {said}"


def procedure_content(text: ProcedureText) -> str:
    """The whole of it as plain text, to search and to compare."""
    facts = {"When": text.trigger, "Outcome": text.outcome, "Skills": ", ".join(text.skills_required)}
    lists = {"Needs": text.prerequisites, "Take care": text.precautions, "Example": text.examples}
    lines = [
        text.goal,
        *(f"{label}: {fact}" for label, fact in facts.items() if fact),
        *(f"{number}. {step_line(step)}" for number, step in enumerate(text.steps, start=1)),
        *(f"{label}: {line}" for label, listed in lists.items() for line in listed),
        text.instructions or "",
    ]
    return "\n".join(lines).strip()
