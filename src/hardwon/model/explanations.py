"""Which rules gave the learner's verdicts."""

from hardwon.model.fields import Shape


class Reason(Shape):
    rule: str
    why: str
    place: str
    """The file and line of the rule, within the package."""


class Verdict(Shape):
    verdict: str
    reasons: list[Reason]


class ExplainedStep(Verdict):
    position: int
    command: str


class ExplainedFailure(Verdict):
    """Its verdict is whether it teaches a fix."""

    position: int
    command: str
    error: str
    failed_by: Reason
    steps: list[ExplainedStep]
    """Those that followed it, up to the one that shows it overcome."""
    fix: list[str] = []
    fix_id: str | None = None


class Explanation(Shape):
    ingest_id: str
    project: str
    failures: list[ExplainedFailure]


class Withheld(Shape):
    """A fix that was near to a question, and is not in its answer."""

    id: str
    error: str
    steps: list[str]
    reasons: list[Reason]
