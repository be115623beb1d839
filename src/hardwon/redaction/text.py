"""A text as the finders see it, and the pieces that their patterns share.

Every pattern is linear: a repeat is bounded, or it is possessive and cannot begin again inside what it has read.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from hardwon.redaction.names import Mention, mentions_in

REDACTED = "[REDACTED]"

Span = tuple[int, int]

WORD_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[23][0-9A-F]))"
QUOTE = r"""(?:\\{0,3}["'`]|&quot;|&\#3[49];)"""
BREAK = r"(?:\r?\n|(?:\\{1,4}r)?\\{1,4}n)"
# What programs put before a line: a time, a level, a file's or a service's name, a number or a mark.
PREFIX = r"""
    (?: [ \t]{0,80}+ (?: \d[\d:.,/TZ+-]{0,34}+(?=[ \t→|]|$) | [\w./-]{1,200}?[:-]\d{1,7}[:-] | \d{1,7}[:-]
                       | [\w.-]{1,64}+[ ]{1,40}+\| | \[[^\]\n]{1,80}+\]:? | (?:INFO|DEBUG|WARN|ERROR|TRACE)\b:?
                       | [-+<>\#|│→*~!E](?=[ \t]) | [-+→] | // | \\t ) ){0,6}
    [ \t]{0,200}+
"""
# A quote before a space or a lone bracket closes the string that the name stood in: input("Password: ").
QUOTED = rf"""
    (?P<quote>{QUOTE}) (?! \s | [),;:\]}}]++(?:[\s"'\\]|$) | \+[\w.]++\+ | \.format )
    (?P<quoted> (?:(?!(?P=quote))(?:\\.|[^\r\n])){{1,8192}}+ ) (?P=quote)
"""
# Punctuation belongs to it, unless that ends it or begins the next command, parameter or tag.
BARE = r"""
    (?P<bare> (?: [^\s"'`\\;&|,()<>\[\]{}] | [(\[{][^\s"'`\\;&|,()<>\[\]{}]*+[)\]}]? | \\[^\snrt"'\\]
                | (?!&&|\|\||&amp;|&quot;|<[/a-z]{1,8}>) [,)\]}<>;&|]{1,3}+ (?=[\w!@\#%^*$+?~=(-])
                  (?![\w. -]{1,32}+=|[\w.-]{1,64}+:) )++ )
"""
VALUE = rf"(?: [bu@]?{QUOTED} | (?:{QUOTE}(?=\w))? {BARE} )"
# Ids, checksums and public keys are random too.
_LABELLED = r"""(?: (?i:(?:\b|_)(?:ids?|uid|uuid|sha\d*+|hash|sum|checksum|digest|etag|integrity|fingerprint|nonce
                                 |commit|rev(?:ision)?|version|cursor|public[\w ]{0,8}|pub|ssh-\w++|h1|base64
                                 |request|trace))
                  | [a-z]I[dD] ) \W{1,6}$"""


class Text:
    def __init__(self, whole: str, command: str = "") -> None:
        self.whole = whole
        self.command = command
        """What printed it, if that is known."""
        self.lowered = whole.encode("ascii", "replace").lower().decode()
        """Of the same length, which `str.lower` does not promise."""

    @cached_property
    def mentions(self) -> list[Mention]:
        """The names that may be a secret's."""
        return mentions_in(self.whole, self.lowered)

    def holds(self, *cues: str) -> bool:
        return any(map(self.lowered.__contains__, cues))

    def places_of(self, *cues: str) -> Iterator[int]:
        for cue in cues:
            at = 0
            while (at := self.lowered.find(cue, at)) >= 0:
                yield (at := at + len(cue))

    def before(self, at: int, length: int) -> str:
        """The end of the line up to there."""
        return self.whole[max(at - length, 0) : at].rpartition("\n")[2]


@cache
def pattern(verbose: str) -> re.Pattern[str]:
    """Compiled when first needed, since a hook starts anew for each step."""
    return re.compile(verbose, re.VERBOSE | re.ASCII)


def any_of(words: Iterable[str]) -> str:
    """A pattern that tries them in their order. To group them by their first letter makes it several times faster."""
    rests: dict[str, list[str]] = {}
    for word in words:
        rests.setdefault(word[0], []).append(re.escape(word[1:]))
    return "|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in rests.items())


def last_group(match: re.Match[str]) -> Span:
    return match.span(match.lastindex or 0)


def is_labelled_as_id(before: str) -> bool:
    return bool(pattern(_LABELLED).search(before[-40:]))


def is_in_a_link(before: str) -> bool:
    return "://" in before.rpartition(" ")[2]
