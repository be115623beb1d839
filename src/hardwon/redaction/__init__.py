"""Take secrets out of text, and leave commands usable and errors recognisable."""

import re
from collections.abc import Iterable, Mapping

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

__all__ = [
    "REDACTED",
    "VERSION",
    "PatternsError",
    "distinctive",
    "redact",
    "redact_fields",
    "redact_step",
    "rules_in_force",
    "secrets_in",
]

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
_MOST_ECHOES = 20
"""Each takes a search of the output, whose time must stay linear."""
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")


def redact(text: str, command: str | None = None) -> str:
    """Replace each secret's value with `REDACTED`. Takes linear time, and leaves its own result as it is.

    `command` is what printed the text. Give it redacted, as it is stored, so that a second reading sees the same.
    """
    return _read(text, command or "")[0]


def redact_step(command: str | None, output: str) -> tuple[str, str]:
    """A command and what it printed, which may be a secret that it asked for or repeat one that it was given."""
    command, given = _read(command or "", "")
    output = redact(output, command)
    echoes = [word for word in distinctive(given)[:_MOST_ECHOES] if word in output]
    for echo in echoes:
        output = output.replace(echo, REDACTED)
    return command, redact(output, command) if echoes else output


def redact_fields(texts: Mapping[str, str]) -> dict[str, str]:
    """Those of a record, whose `text` is what its `command` printed."""
    command, text = redact_step(texts.get("command"), texts.get("text", ""))
    step = {"command": command, "text": text}
    return {name: step[name] if name in step else redact(value) for name, value in texts.items()}


def secrets_in(text: str, command: str | None = None) -> list[str]:
    """What `redact` takes out."""
    return _read(text, command or "")[1]


def distinctive(secrets: Iterable[str]) -> list[str]:
    """Their words that are the secret wherever else they stand, the longest first. A plain word is none."""
    words = dict.fromkeys(" ".join(secrets).split())
    return sorted(filter(values.is_password_like, words), key=len, reverse=True)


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
