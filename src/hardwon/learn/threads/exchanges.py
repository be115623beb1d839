"""Find the exchanges in a run of messages that were written without threads."""

from collections.abc import Iterator, Sequence

from hardwon.learn.threads.posts import Post
from hardwon.learn.threads.resolutions import resolution_in
from hardwon.learn.threads.statements import asks_how, how_to_in
from hardwon.learn.threads.verdicts import WORKED

_LONGEST = 12
_LONGEST_ANSWER = 4


def exchanges_in(posts: Sequence[Post]) -> Iterator[slice]:
    """An error up to the word that it is solved, a question of how with its answer, and each other message alone."""
    confirms = [WORKED.search(post.plain.lower()) is not None for post in posts]
    start = 0
    while start < len(posts):
        ends = [index + 1 for index in range(start + 1, min(start + _LONGEST, len(posts))) if confirms[index]]
        end = _solved_by(posts, start, ends) or _answered_by(posts, start) or start + 1
        yield slice(start, end)
        start = end


def _solved_by(posts: Sequence[Post], start: int, ends: list[int]) -> int | None:
    """Other talk is mixed in, so nothing less than an error and a command will do, and no one else's error between."""
    if not ends or posts[start].is_bot or not posts[start].error:
        return None
    for end in ends:
        if any(post.error and post.author != posts[start].author and not post.is_bot for post in posts[start:end]):
            return None
        # What follows at once may take it back.
        drafts = (resolution_in(posts[start:stop]) for stop in (end, end + 2))
        if all(draft and draft.steps for draft in drafts):
            return end
    return None


def _answered_by(posts: Sequence[Post], start: int) -> int | None:
    ends = range(start + 2, min(start + _LONGEST_ANSWER, len(posts)) + 1) if asks_how(posts[start]) else ()
    return next((end for end in ends if how_to_in(posts[start:end])), None)
