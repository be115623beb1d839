"""Have a model draft a chat thread's promotion."""

from hardwon.model.fields import Name, Prose, Request, Shape


class ThreadPrompt(Shape):
    prompt: str


class ThreadAnswer(Request):
    id: Name
    answer: Prose
