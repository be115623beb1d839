"""Make a draft of a model's answer. The model only points: every word of the draft is one of the thread's."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from hardwon.learn.threads.passages import command_in, passage_in
from hardwon.learn.threads.posts import Post
from hardwon.learn.threads.writing import retold, title_of
from hardwon.model import limits
from hardwon.model.chat import Draft
from hardwon.model.fields import describe_problems
from hardwon.model.problems import InvalidInputError

_MOST_RETOLD = 12
_FINDINGS = {"resolution": "a resolution", "decision": "a decision", "how_to": "a how-to"}


class _Answer(BaseModel):
    kind: Literal["resolution", "decision", "how_to", "none"]
    messages: list[int] | None = None
    title: str | None = None
    error: str | None = None
    command: str | None = None
    steps: list[str] | None = Field(default=None, max_length=limits.MAX_STEPS)


def draft_from(answer: str, posts: Sequence[Post]) -> Draft | None:
    """None if the model found nothing to keep."""
    said = _parsed(answer)
    if said.kind == "none":
        return None
    cited = [posts[number - 1] for number in sorted(set(said.messages or ())) if 1 <= number <= len(posts)]
    if all(post.is_bot for post in cited):
        raise InvalidInputError("answer: `messages` has the number of no message that a person wrote")
    texts, peoples = [post.plain for post in posts], [post.plain for post in posts if not post.is_bot]
    steps = [command_in(peoples, step) for step in said.steps or () if said.kind != "decision"]
    is_whole = all(steps)  # a remedy with a step missing is another remedy
    is_problem = said.kind == "resolution"
    return Draft(
        kind=said.kind,
        by="model",
        reason=f"{_FINDINGS[said.kind]} that a model found" + ("" if is_whole else ", less steps that nobody wrote"),
        title=title_of(passage_in(texts, said.title) or cited[0].text),
        content=retold(cited if len(cited) <= _MOST_RETOLD else [cited[0], *cited[1 - _MOST_RETOLD :]]),
        error=passage_in(texts, said.error) if is_problem else None,
        command=command_in(texts, said.command) if is_problem else None,
        steps=tuple(filter(None, steps)) if is_whole else (),
    )


def _parsed(answer: str) -> _Answer:
    """Models put a fence or a sentence around their JSON, and some their reasoning before it."""
    answer = answer.rpartition("</think>")[2]
    try:
        return _Answer.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])
    except ValidationError as error:
        problems = describe_problems(one for one in error.errors(include_input=False) if one["loc"])
        detail = f" ({problems})" if problems else ""
        raise InvalidInputError(f"answer: it is not the JSON object that the prompt asks for{detail}") from None
