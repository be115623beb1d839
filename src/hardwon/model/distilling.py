"""The exchange with a distiller. The service writes each prompt and checks each answer; the caller runs the model."""

from typing import Annotated

from pydantic import Field

from hardwon.model.fields import Name, Prose, Request, Shape

PromptLength = Annotated[int, Field(ge=4000, le=200_000)]
PROMPT_LENGTH = 24_000


class UnreadFilter(Request):
    project: Name | None = None
    most_characters: PromptLength = PROMPT_LENGTH
    with_prompt: bool = False


class Unread(Shape):
    """What a distiller has yet to read."""

    turns: int
    conclusions: int = 0
    """Of tasks in which something failed and a check later passed."""
    calls: int
    characters: int
    """Of all the prompts, with the lessons that are known now."""
    first_prompt: str | None = None


class BatchRequest(Request):
    reader: Name
    """Names this distiller. Others are not given its batch for a while, and it is given the same one again."""
    project: Name | None = None
    most_characters: PromptLength = PROMPT_LENGTH
    """For the whole prompt."""
    passed_over: list[Name] = Field(default=[], max_length=1000)
    """The ids of batches that the model could not answer this time."""


class Batch(Shape):
    id: str
    project: str
    prompt: str
    turns: int
    """Or conclusions."""


class NextBatch(Shape):
    batch: Batch | None
    """None when there is nothing for this reader."""


class BatchAnswer(Request):
    id: Name
    answer: Prose
    """As the model printed it. One that is not what the prompt asked for is refused, and stores nothing."""


class Distilled(Shape):
    turns: int = 0
    lessons: int = 0
    """New ones."""
    repeats: int = 0
    conclusions: int = 0
    pitfalls: int = 0
    dropped: int = 0
    """Claims that their quote did not bear out."""
