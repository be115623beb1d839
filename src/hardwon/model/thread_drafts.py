"""Have a model draft a chat thread's promotion."""

from hardwon.model.fields import Name, Prose, Request, Shape


class ThreadPrompt(Shape):
    prompt: str
    version: str
    """Of the thread's messages."""


class ThreadAnswer(Request):
    id: Name
    answer: Prose
    """As the model printed it. One that is not what the prompt asked for is refused, and stores nothing."""
    version: Name | None = None
    """As it came with the prompt. The answer is refused if the thread has changed since."""
