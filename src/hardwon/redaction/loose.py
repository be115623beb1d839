"""A random string that no name is joined to: alone on its line, after a word for a secret, or in a variable."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from string import ascii_lowercase, digits

from hardwon.redaction import values
from hardwon.redaction.names import Tells
from hardwon.redaction.text import PREFIX, REDACTED, Span, Text, is_in_a_link, is_labelled_as_id, pattern

_RUN = r"[\w+/~-]{20,}+(?:\.[\w-]{6,}+)*+=*+"
_MASK = str.maketrans(dict.fromkeys(f"{ascii_lowercase}{digits}_+/~-", "x"))
_LONGEST = 400
_NEAR = 120
_VARIABLE = r"""\b(?![A-Z_]*(?:PUB|CERT|_CA\b))[A-Z][A-Z\d_]{2,64}+=["']?$"""

# A whole argument or value. Google's documents have ids that begin with 0 or 1, but so do few keys.
_STRING = r"""(?:[(=]|[=:,][ ])["']$"""
_BEFORE_A_FIELD = (
    r"""(?: [ ]{2} | [\t|│,;][ ]? | \w[ ]?[=:][ ]? | ["'][ ]?[:,][ ]? | ["'][ ] | \w> | \becho[ ] ) ["']?$"""
)
_AFTER_A_FIELD = r"""["']?(?: [ ]{2} | [ ]?[\t|│,;)}\]] | </ | [ ]\w++= | [ ]?(?:\r?\n|$) )"""


def find(text: Text) -> Iterator[Span]:
    ends = [mention.end for mention in text.mentions]
    for start, end in _runs(text):
        start += text.whole[start - 1 : start + 1] == r"\n"
        value = text.whole[start:end]
        if len(value) > _LONGEST:
            continue
        is_telling = not (value.islower() or value.isupper() or values.is_id(value))
        ends_line = pattern(r"%?[ \t]{0,8}(?:\r?\n|$)").match(text.whole, end)
        if not (is_telling or (ends_line and ends)) or not values.is_random(value, 20) or not values.is_literal(value):
            continue
        before = text.before(start, _NEAR)
        is_part = before.endswith((".", "\\", "%", "@")) or is_in_a_link(before)
        if is_part or pattern(r"[.(]\w|[(@]").match(text.whole, end) or is_labelled_as_id(before):
            continue
        is_alone = bool(ends_line and pattern(PREFIX).fullmatch(before))
        is_string = text.whole[end : end + 1] in ('"', "'") and pattern(_STRING).search(before) and value[0] not in "01"
        is_document = value[0] == "1" and len(value) in (33, 44)
        is_value = (
            is_string
            or pattern(_VARIABLE).search(before)
            or (is_telling and _is_a_field(text, before, end) and not is_document)
        )
        if is_telling and (is_value or (is_alone and not _is_in_a_block(text, start, end))):
            yield start, end
        mentions_before = bisect_left(ends, start) if is_telling or is_alone else 0
        if _is_spoken_of(text, mentions_before, start, is_alone=is_alone, is_telling=is_telling):
            yield start, end


def _runs(text: Text) -> Iterator[Span]:
    """Looking in a mask is many times faster than trying the pattern at each letter."""
    mask, at = text.lowered.translate(_MASK), 0
    while (at := mask.find("x" * 20, at)) >= 0 and (run := pattern(_RUN).match(text.whole, at)):
        at = run.end()
        yield run.span()


def _is_a_field(text: Text, before: str, end: int) -> bool:
    """A flag's value, or one between separators. A row's first cell is its id, so that is none."""
    if pattern(r"[ ]--?[a-zA-Z][a-z-]*+[ ]$").search(before[-30:]):
        return True
    is_after = pattern(_BEFORE_A_FIELD).search(before[-60:]) and re.search("[A-Za-z]", before)
    return bool(is_after and pattern(_AFTER_A_FIELD).match(text.whole, end))


def _is_spoken_of(text: Text, mentions_before: int, start: int, *, is_alone: bool, is_telling: bool) -> bool:
    """A word for a secret is on its line, or on the line above one that it has to itself."""
    for mention in reversed(text.mentions[max(mentions_before - 4, 0) : mentions_before]):
        if start - mention.end > _NEAR or REDACTED in (between := text.whole[mention.end : start]):
            return False
        lines = between.replace("\n\n", "\n").count("\n")
        is_plain = mention.tells > Tells.KEY or mention.name.lower().endswith(("key", "secrets", "tokens"))
        if (
            is_plain
            and lines <= is_alone
            and (is_telling or mention.tells > Tells.KEY or between.strip().endswith(":"))
        ):
            return True
    return False


def _is_in_a_block(text: Text, start: int, end: int) -> bool:
    """Certificates and images are folded into lines of 64 or 76."""
    above = text.whole[max(start - 300, 0) : start].rpartition("\n")[0].rpartition("\n")[2]
    below = text.whole[end : end + 300].partition("\n")[2].partition("\n")[0]
    return any(pattern(r"[A-Za-z0-9+/]{60}|-----[BE]|\[REDACTED\]").search(line) for line in (above, below))
