"""What a hook answers, whichever agent it serves."""

from typing import Literal, NamedTuple


class Reply(NamedTuple):
    context: str = ""
    """For the agent."""
    message: str = ""
    """For the person."""
    decision: Literal["deny", "ask"] | None = None
    """There is no `allow`: it would skip the person's own permission rules."""
    reason: str = ""
    ends_turn: bool = False
