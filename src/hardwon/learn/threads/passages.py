"""Find what a model quotes in a thread's messages."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from hardwon.learn.threads.posts import Post

_MOST_PLACES = 50
_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
# `rm -rf /` is not in `rm -rf /tmp/build`, nor `make clean` in `make clean --dry-run`.
_STARTS_CODE = re.compile(r"(?:`|(?<!\\)\n|&&|;)[ \t]*(?:[$%>] +)?\Z")
_ENDS_CODE = re.compile(r"[ \t]*(?:`|\n|&&|;)|[ \t]+#")
_STARTS_WORDS = re.compile(r"(?:\A|[\s(\"'])\Z")
_ENDS_WORDS = re.compile(r"[.,;:!?)\"']*(?:\Z|\s(?!--?\w))")
_LOOK_BEHIND = 80


def passage_in(texts: Iterable[str], quote: str | None) -> str | None:
    """As the message has it, which may differ in white space."""
    return next((found[0] for found in _places(texts, quote)), None)


def command_in(texts: Iterable[str], quote: str | None) -> str | None:
    """Like a passage, but never a part of a word, or of a command that is marked as code."""
    return next((found[0] for found in _places(texts, quote) if _is_whole(found)), None)


def _places(texts: Iterable[str], quote: str | None) -> Iterator[re.Match[str]]:
    wanted = Post("", quote or "").plain.strip()
    words = (wanted.strip("`") if _CODE.fullmatch(wanted) else wanted.removeprefix("$ ")).split()
    holders = [text for text in texts if words and words[0] in text and " ".join(words) in " ".join(text.split())]
    for text in holders:
        yield from islice(re.finditer(r"\s+".join(map(re.escape, words)), text), _MOST_PLACES)


def _is_whole(found: re.Match[str]) -> bool:
    text, (start, end) = found.string, found.span()
    is_code = any(code.start() < start and end < code.end() for code in _CODE.finditer(text))
    starts, ends = (_STARTS_CODE, _ENDS_CODE) if is_code else (_STARTS_WORDS, _ENDS_WORDS)
    return bool(starts.search(text, max(0, start - _LOOK_BEHIND), start) and ends.match(text, end))
