"""Take secrets out of text, and leave commands usable and errors recognisable."""

import re
from collections.abc import Iterable

from hardwon.redaction import (
    asked,
    commands,
    issuers,
    loose,
    made_up,
    named,
    own_patterns,
    places,
    private_keys,
    tables,
    values,
)
from hardwon.redaction.own_patterns import PatternsError
from hardwon.redaction.text import REDACTED, Span, Text

__all__ = ["REDACTED", "VERSION", "PatternsError", "is_distinctive", "redact", "rules_in_force", "secrets_in"]

VERSION = 3
"""Raised when a release catches more, so that `mem status` asks for `mem redact`."""

_FINDERS = (
    private_keys.find,
    issuers.find,
    places.find,
    commands.find,
    named.find,
    tables.find,
    loose.find,
    made_up.find,
    asked.find,
    own_patterns.find,
)
# A replacement can change what stands around another value, so a text that changed is read again.
_MOST_PASSES = 6
_SHORTEST = 5
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")


def redact(text: str, command: str | None = None) -> str:
    """Replace each secret's value with `REDACTED`. Takes linear time, and leaves its own result as it is.

    `command` is what printed the text. Give it redacted, as it is stored, so that a second reading sees the same.
    """
    return _read(text, command or "")[0]


def secrets_in(text: str, command: str | None = None) -> list[str]:
    """What `redact` takes out."""
    return _read(text, command or "")[1]


def is_distinctive(secret: str) -> bool:
    """Wherever else it stands, it is that secret. A password that is a plain word is not."""
    return values.is_password_like(secret)


def rules_in_force() -> str:
    """Names the shipped rules and the user's own. Raises `PatternsError` if those cannot be used."""
    return "+".join(filter(None, [str(VERSION), own_patterns.checksum()]))


def _read(text: str, command: str) -> tuple[str, list[str]]:
    # `grep` and `jq` put colour codes between a name and its value, so a text with a secret loses its colours.
    plain = _COLOURS.sub("", text)
    if plain != text and (read := _passes(plain, command))[1]:
        return read
    return _passes(text, command)


def _passes(text: str, command: str) -> tuple[str, list[str]]:
    secrets: list[str] = []
    for _ in range(_MOST_PASSES if len(text) >= _SHORTEST else 0):
        seen = Text(text, command)
        spans = _merged(span for find in _FINDERS for span in find(seen) if text[slice(*span)] not in ("", REDACTED))
        if not spans:
            break
        secrets += [text[start:end] for start, end in spans]
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        text = REDACTED.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return text, secrets


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
