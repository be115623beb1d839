"""What an agent chose to do and why, and how its prompts fared."""

from hardwon.model.fields import Line, Name, Page, Prose, Quality, Request, Shape


class Decision(Request):
    tool: Line
    task: Prose
    context: Prose | None = None
    action: Prose | None = None
    reasoning: Prose | None = None


class DecisionOutcome(Request):
    """It replaces any earlier outcome of the decision."""

    id: Name
    success: bool
    quality: Quality | None = None
    outcome: Prose | None = None


class Prompt(Shape):
    name: str
    project: str
    usage_count: int
    success_rate: float
    avg_quality: float | None
    """Of the uses that gave one."""


class PromptPage(Page):
    prompts: list[Prompt]
