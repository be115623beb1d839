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
    said = ([post.author, without_middle(post.text, _POST_LENGTH)] for post in dict.fromkeys(posts))
    return "\n\n".join(": ".join(filter(None, parts)) for parts in said)


def without_middle(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length // 2]}\n…\n{text[-length // 2 :]}"
