"""What a span tells, whichever convention it follows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from hardwon.model.spans import Instrumentation


@dataclass(frozen=True)
class ToolUse:
    instrumentation: Instrumentation
    tool: str
    arguments: object
    result: str | None
    """Each of these two is None if the span leaves it out."""
    is_error: bool = False
    """The result says so, whatever the span's status is."""
    is_hidden: bool = False
    """The span says that it holds back the arguments or the result."""
    is_put_off: bool = False
    """The tool did not run: it waits for approval, or for another process."""


@dataclass(frozen=True)
class Exchange:
    """One call of a model, or an agent's whole turn."""

    prompt: str
    reply: str

    @classmethod
    def of(cls, given: Sequence[tuple[str, str]], returned: Sequence[tuple[str, str]]) -> Self:
        """From messages, as role and text. A model is given the whole history each time: only its end is new."""
        spoken = [(role, text) for role, text in given if role not in ("system", "developer")]
        new = [text for _, text in takewhile(lambda message: message[0] == "user", reversed(spoken))]
        replies = [text for role, text in returned if role in ("assistant", "model") and text]
        return cls("\n".join(reversed(new)).strip(), replies[-1].strip() if replies else "")
