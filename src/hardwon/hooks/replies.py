"""What a hook answers Claude Code."""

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

    def fields(self, event: str) -> dict[str, object]:
        given = {"additionalContext": self.context, "permissionDecision": self.decision}
        specific = {name: value for name, value in {**given, "permissionDecisionReason": self.reason}.items() if value}
        return {
            **({"hookSpecificOutput": {"hookEventName": event, **specific}} if specific else {}),
            **({"systemMessage": self.message} if self.message else {}),
            **({"continue": False, "stopReason": self.reason} if self.ends_turn else {}),
        }
