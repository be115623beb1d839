"""One piece of advice."""

from collections.abc import Callable
from typing import Any, NamedTuple

MARK = "[hardwon]"
"""The learner skips a line with it, and the indented lines below."""

Ask = Callable[..., Any]
"""It takes the name of a method of `Memory` and its arguments, and gives the reply as JSON's types."""

_QUESTION_LENGTH = 200_000


class Advice(NamedTuple):
    kind: str
    text: str
    marks: tuple[str, ...]
    """Advice that shares one of these says the same."""
    memory: str | None = None
    steps: tuple[str, ...] = ()
    failures: int = 0
    is_rule: bool = False
    """A person stands behind it, so it is to be followed and not weighed."""

    @property
    def commands(self) -> list[str]:
        """The steps of a fix that can be seen to be taken."""
        return [step for step in self.steps if not step.startswith("#")] if self.kind == "fix" else []


def marked(heading: str, body: str) -> str:
    """Stored text is indented on every line, so none of it can pose as a heading."""
    return f"{MARK} " + "\n  ".join(f"{heading}\n{body}".splitlines())


def ends_of(text: str, length: int = _QUESTION_LENGTH) -> str:
    return text if len(text) <= length else f"{text[: length // 2]}\n…\n{text[-length // 2 :]}"
