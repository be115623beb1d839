"""Take secrets out of text, and leave commands usable and errors recognisable."""

from hardwon.redaction.rules import RULES
from hardwon.redaction.values import REDACTED

__all__ = ["REDACTED", "redact"]

# A replacement can change what stands around another value, so a text that changed is read again.
_MOST_PASSES = 4


def redact(text: str) -> str:
    """Replace each secret's value with `REDACTED`. Takes linear time, and leaves its own result as it is."""
    for _ in range(_MOST_PASSES):
        before, lowered = text, text.lower()
        for rule in RULES:
            if any(cue in lowered for cue in rule.cues):
                text = rule.apply(text)
        if text == before:
            break
    return text
