"""The title and the text of a draft, in the thread's own words."""

import re
from collections.abc import Iterable

from hardwon.learn.threads.posts import Post
from hardwon.learn.words import shorten

_TITLE_LENGTH = 100
_POST_LENGTH = 4000
_GREETING = re.compile(r"(?i)^(?:(?:hi|hey|hello|morning)(?: all| team| folks| everyone)?[,!.:]\s*|@\S+\s+)+")


def title_of(text: str) -> str:
    lines = (_GREETING.sub("", line.replace("```", "").strip()) for line in text.split("\n"))
    return shorten(next(filter(None, lines), "Untitled thread"), _TITLE_LENGTH)


def retold(posts: Iterable[Post]) -> str:
    return "\n\n".join(": ".join(filter(None, [post.author, _cut(post.text)])) for post in dict.fromkeys(posts))


def _cut(text: str) -> str:
    return text if len(text) <= _POST_LENGTH else f"{text[: _POST_LENGTH // 2]}\n…\n{text[-_POST_LENGTH // 2 :]}"
