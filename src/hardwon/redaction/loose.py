"""A random string that no name is joined to: alone on its line, after a word for a secret, or in a variable."""

from bisect import bisect_left
from collections.abc import Iterator

from hardwon.redaction import values
from hardwon.redaction.names import Tells
from hardwon.redaction.text import PREFIX, REDACTED, Span, Text, pattern

_RUN = r"[\w+/~-]{20,}+(?:\.[\w-]{6,}+)*+=*+"
_LONGEST = 400
_NEAR = 120
# Ids, checksums and public keys are random too.
_LABELLED = r"""(?: (?i:(?:\b|_)(?:ids?|uid|uuid|sha\d*+|hash|sum|checksum|digest|etag|integrity|fingerprint|nonce
                                 |commit|rev(?:ision)?|version|cursor|public[\w ]{0,8}|pub|ssh-\w++|h1|base64
                                 |request|trace))
                  | [a-z]I[dD] ) \W{1,6}$"""
_AN_ID = r"(?:[a-z]{2,10}_){1,2}\w++ | sha\d++-.* | AAAA.* | [0-7][0-9A-Z]{25} | age1.* | .*[a-z]{3}/[a-z]{3,}+[/.-].*"
_VARIABLE = r"""\b(?![A-Z_]*(?:PUB|CERT|_CA\b))[A-Z][A-Z\d_]{2,64}+=["']?$"""

# A whole argument or value. Google's documents have ids that begin with 0 or 1, but so do few keys.
_STRING = r"""(?:[(=]|[=:,][ ])["']$"""


def find(text: Text) -> Iterator[Span]:
    ends = [mention.end for mention in text.mentions]
    for run in pattern(_RUN).finditer(text.whole):
        start, end = run.span()
        start += text.whole[start - 1 : start + 1] == r"\n"
        value = text.whole[start:end]
        if len(value) > _LONGEST or not values.is_random(value, 20) or not values.is_literal(value):
            continue
        before = text.before(start, _NEAR)
        is_part = before.endswith((".", "\\", "%", "@")) or "://" in before.rpartition(" ")[2]
        if is_part or pattern(r"[.(]\w|[(@]").match(text.whole, end) or pattern(_LABELLED).search(before[-40:]):
            continue
        is_alone = bool(
            pattern(PREFIX).fullmatch(before) and pattern(r"%?[ \t]{0,8}(?:\r?\n|$)").match(text.whole, end)
        )
        has_both_cases = not (value.islower() or value.isupper())
        is_telling = has_both_cases and not pattern(_AN_ID).fullmatch(value)
        is_string = text.whole[end : end + 1] in ('"', "'") and pattern(_STRING).search(before) and value[0] not in "01"
        if is_telling and (
            is_string or pattern(_VARIABLE).search(before) or (is_alone and not _is_in_a_block(text, start, end))
        ):
            yield start, end
        mentions_before = bisect_left(ends, start) if is_telling or is_alone else 0
        if _is_spoken_of(text, mentions_before, start, is_alone=is_alone, is_telling=is_telling):
            yield start, end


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
