"""Read what a chat thread teaches."""

from collections.abc import Sequence

from hardwon.model.chat import Draft
from hardwon.model.entities import Entity


def draft_of(messages: Sequence[Entity]) -> Draft | None:
    """Oldest first."""
    if len(messages) < 2:
        return None
    return Draft(kind="resolution", reason="it has a reply", title=messages[0].title, content=messages[-1].content)
