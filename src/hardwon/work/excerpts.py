"""Pick the few sentences of a conclusion that say most."""

import re
from collections.abc import Callable, Iterator

from hardwon.learn.words import shorten

_CODE = re.compile(r"(?ms)^[ \t]*+```.*?(?:^[ \t]*+```|\Z)")
_SHORT_CODE = re.compile(r":\*{0,2}\s{1,4}```\w{0,20}\n([^`]{1,120})```")
"""It ends the sentence that leads to it."""
_MARKUP = re.compile(r"^(?:[-*+>]|\d{1,2}[.)]|#+)\s+")
_SENTENCE_END = re.compile(r"(?<=[a-z`)]{2}[.!?])\s+(?=[A-Z`])")
_SAYS_NOTHING = re.compile(
    r"""(?ix) (?:\W*\w+\W+){0,6}? (?: let[ ]me | here(?:'s|[ ]is|[ ]are) | summary | i[ ]now | now[ ]i
    | based[ ]on[ ]my | i[ ]see | ready[ ]to
    | pass(?:es|ing)?\W*$ | (?:tests?|checks?|lint\w*)[ ](?:\w+[ ])?(?:pass|clean) ) | After[ ]" | .*\?$"""
)
_EXPLAINS = re.compile(r"(?i)\b(?:cause[ds]?|because|problem|the (?:issue|bug|fix)|instead of|but|only|never)\b")
_LEAST_WORDS = 5
_SENTENCE_LENGTH = 260
_READ_AT_MOST = 60


def excerpt(conclusion: str, length: int, bearing: Callable[[str], float]) -> str:
    """In their order, on one line. What explains, what bears on the task and what comes early is preferred."""
    sentences = list(dict.fromkeys(_sentences(conclusion)))[:_READ_AT_MOST]
    worth = [2 * bool(_EXPLAINS.search(one)) + bearing(one) + 3 / (1 + at / 2) for at, one in enumerate(sentences)]
    chosen, room = [], length
    for at in sorted(range(len(sentences)), key=lambda at: -worth[at])[:5]:
        if len(sentences[at]) <= room:
            chosen.append(at)
            room -= len(sentences[at]) + 3
    parts = [("… " if at - 1 not in chosen and at != min(chosen) else "") + sentences[at] for at in sorted(chosen)]
    return " ".join(parts) or shorten(conclusion, length)


def prose_of(reply: str) -> str:
    """Without its blocks of code, its bold marks and its blank lines."""
    return "\n".join(filter(None, map(str.strip, _CODE.sub("", reply).replace("**", "").splitlines())))


def _sentences(conclusion: str) -> Iterator[str]:
    for line in prose_of(_SHORT_CODE.sub(lambda code: f": `{' '.join(code[1].split())}`", conclusion)).splitlines():
        if line.startswith(("|", "#")):
            continue
        for sentence in _SENTENCE_END.split(_MARKUP.sub("", line).strip()):
            is_whole = not sentence.endswith(":") or len(sentence.split()) >= 2 * _LEAST_WORDS
            if is_whole and len(sentence.split()) >= _LEAST_WORDS and not _SAYS_NOTHING.match(sentence):
                short = shorten(sentence, _SENTENCE_LENGTH).rstrip(":")
                yield short if short[-1] in ".!…" else f"{short}."
