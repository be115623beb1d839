"""The user's own patterns: one regular expression a line, in the file that `MEM_SECRET_PATTERNS` names."""

import os
import re
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from hardwon.redaction.text import REDACTED, Span, Text, last_group


class PatternsError(ValueError):
    """The file of patterns cannot be used."""


def find(text: Text) -> Iterator[Span]:
    if not (patterns := _patterns()):
        return
    # No pattern sees a mark, so none can redact one again.
    at = 0
    for part in text.whole.split(REDACTED):
        for one in patterns:
            yield from ((at + start, at + end) for start, end in map(last_group, one.finditer(part)))
        at += len(part) + len(REDACTED)


def checksum() -> str:
    """Empty without patterns."""
    lines = sorted(one.pattern for one in _patterns())
    return f"{zlib.crc32(chr(10).join(lines).encode()):08x}" if lines else ""


def _patterns() -> list[re.Pattern[str]]:
    return _read(name) if (name := os.environ.get("MEM_SECRET_PATTERNS")) else []


@cache
def _read(name: str) -> list[re.Pattern[str]]:
    try:
        raw = Path(os.path.expanduser(name)).read_bytes()  # noqa: PTH111 (Path's raises for an unknown user)
        lines = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig").splitlines()
    except (OSError, ValueError) as error:
        raise PatternsError(f"{name}: {getattr(error, 'strerror', None) or error}") from None
    written = ((number, line.strip()) for number, line in enumerate(lines, start=1))
    return [_compiled(line, f"{name}, line {number}") for number, line in written if line and not line.startswith("#")]


def _compiled(line: str, place: str) -> re.Pattern[str]:
    try:
        compiled = re.compile(line, re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        raise PatternsError(f"{place}: this is no regular expression ({error})") from None
    if compiled.fullmatch(""):
        raise PatternsError(f"{place}: it matches an empty text, so it would match anywhere")
    return compiled
