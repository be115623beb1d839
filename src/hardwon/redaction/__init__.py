"""Take secrets out of text, and leave commands usable and errors recognisable."""

import re

from hardwon.redaction.rules import RULES
from hardwon.redaction.values import REDACTED

__all__ = ["REDACTED", "redact"]

# A replacement can change what stands around another value, so a text that changed is read again.
_MOST_PASSES = 4
_CUES = frozenset(cue for rule in RULES for cue in rule.cues)
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")


def redact(text: str) -> str:
    """Replace each secret's value with `REDACTED`. Takes linear time, and leaves its own result as it is."""
    # `grep` and `jq` put colour codes between a name and its value, so a text with a secret loses its colours.
    plain = _COLOURS.sub("", text)
    if plain != text and (clean := _redacted(plain)) != plain:
        return clean
    return _redacted(text)


def _redacted(text: str) -> str:
    for _ in range(_MOST_PASSES):
        before, lowered = text, text.lower()
        cues = {cue for cue in _CUES if cue in lowered}
        for rule in RULES:
            if not cues.isdisjoint(rule.cues):
                text = rule.apply(text)
        if text == before:
            break
    return text
