"""Read what a chat thread teaches: a problem with its resolution, a decision or a how-to."""

from collections.abc import Sequence

from hardwon.learn.threads.posts import Post
from hardwon.learn.threads.resolutions import resolution_in
from hardwon.learn.threads.statements import decision_in, how_to_in
from hardwon.model.chat import Draft

__all__ = ["Post", "draft_of"]

_FIRST_READ = 20
_LAST_READ = 180


def draft_of(posts: Sequence[Post]) -> Draft | None:
    """Oldest first. None for a thread that teaches nothing, as most do."""
    if len(posts) > _FIRST_READ + _LAST_READ:
        posts = [*posts[:_FIRST_READ], *posts[-_LAST_READ:]]
    return resolution_in(posts) or how_to_in(posts) or decision_in(posts)
