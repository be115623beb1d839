"""The body of a private key, whatever stands before and after each of its lines."""

from base64 import b64decode
from collections.abc import Iterable, Iterator

from hardwon.redaction.text import BREAK, Span, Text, pattern

_EDGE = r"""
      -{4,5}[ ]?(?P<edge>BEGIN|END)\ [A-Z0-9 ]{0,30}(?:PRIVATE\ KEY(?:\ BLOCK)?|OpenVPN\ Static\ key\ V1)[ ]?-{4,5}
    | Private-Lines:\ \d++
"""
_RUN = r"(?:(?<![A-Za-z0-9+/\\])|(?<=\\[nr])|(?<=^\+)|(?<=\n\+)) [A-Za-z0-9/](?:[A-Za-z0-9+/]|\\/)*+ =*+"
_LINE = 32
"""No format folds a key into shorter lines."""
_REACH = 400
"""What may stand between two lines: a log's prefix, or headers."""
_LOOKED_BACK = 16_000
# How the formats begin when they are written in base64 without their edges, and how an edge does.
_OPENINGS = r"""
      MII[A-Za-z0-9+/]{2,3}IBA(?:DANBg|AK[BC]) | MIGHAgEAMBMG | MHcCAQEE | MC4CAQAwBQYDK2V | b3BlbnNzaC1rZXktdjE
    | (?P<encoded>LS0tLS1CRUdJTi[A-Za-z0-9+/]{34})
"""


def find(text: Text) -> Iterator[Span]:
    whole, read_to = text.whole, 0
    edges = list(pattern(_EDGE).finditer(whole)) if text.holds("private key", "static key", "private-lines") else []
    for edge, following in zip(edges, [*edges[1:], None], strict=False):
        if edge["edge"] != "END":
            is_closed = following is not None and following["edge"] == "END"
            lines = _lines_from(whole, edge.end(), following.start() if following else len(whole), is_closed=is_closed)
        else:
            lines = _lines_above(whole, max(read_to, edge.start() - _LOOKED_BACK), edge.start())
        yield from _joined(whole, lines)
        read_to = lines[-1][1] if lines else edge.end()
    if text.holds("mii", "mighag", "mhccaq", "mc4caq", "b3blbn", "ls0tls1crudjti"):
        yield from _without_edges(whole)


def _lines_from(whole: str, start: int, end: int, *, is_closed: bool) -> list[Span]:
    lines: list[Span] = []
    short: list[Span] = []
    for run in pattern(_RUN).finditer(whole, start, end):
        if run.start() - (lines[-1][1] if lines else start) > _REACH:
            return lines + _last_line(whole, lines, short, is_closed=False)
        if _is_a_line(run[0]):
            lines.append(run.span())
            short.clear()
        else:
            short.append(run.span())
    return lines + _last_line(whole, lines or [(start, start)] * is_closed, short, is_closed=is_closed)


def _last_line(whole: str, lines: list[Span], short: list[Span], *, is_closed: bool) -> list[Span]:
    """It is shorter than the others, so it is known by its padding, or by ending the line below them."""
    ending = rf"""(?:\\n)?["',; +\\]{{0,6}}(?:{BREAK}|$|-----END)""" if is_closed else r"\.\.\.|\Z"
    return [
        (start, end)
        for start, end in (short if lines else [])
        if (whole[end - 1] == "=" and (end - start) % 4 == 0 and not whole[end : end + 1].strip("\r\n\\ -"))
        or ((end - start > 15 or not is_closed or (end - start) % 4 == 0) and pattern(ending).match(whole, end))
        if is_closed or not whole[lines[-1][1] : start].strip() or whole[end - 1] == "="
        if is_closed or end - start > 7 or whole[end - 1] == "="
    ]


def _lines_above(whole: str, start: int, end: int) -> list[Span]:
    """What `tail` leaves of a key."""
    runs = [run.span() for run in pattern(_RUN).finditer(whole, start, end)]
    lines: list[Span] = []
    for run in reversed(runs):
        if (lines[-1][0] if lines else end) - run[1] > _REACH:
            break
        if _is_a_line(whole[slice(*run)]):
            lines.append(run)
    lines.reverse()
    return lines + _last_line(whole, lines, [run for run in runs if lines and run > lines[-1]], is_closed=True)


def _without_edges(whole: str) -> Iterator[Span]:
    at = 0
    while opening := pattern(_OPENINGS).search(whole, at):
        at = opening.end()
        if not opening["encoded"] or b"PRIVATE" in b64decode(opening["encoded"]):
            body = pattern(r"[A-Za-z0-9+/]*+(?:\s{1,80}+[A-Za-z0-9+/]{32,}+)*+=*+").match(whole, at)
            at = body.end() if body else at
            yield opening.start(), at


def _is_a_line(run: str) -> bool:
    """A path in a line's prefix can be as long, but it is in lower case."""
    return len(run) >= _LINE and ("/" not in run or sum(map(str.isupper, run[:_LINE])) > 4)


def _joined(whole: str, lines: Iterable[Span]) -> list[Span]:
    """Lines with nothing else between them get one mark."""
    joined: list[Span] = []
    for start, end in lines:
        if joined and pattern(rf"(?:\s|{BREAK})*+\+?").fullmatch(whole, joined[-1][1], start):
            joined[-1] = joined[-1][0], end
        else:
            joined.append((start, end))
    return joined
