"""Read what a chat thread teaches: a problem with its resolution, a decision or a how-to."""

from collections.abc import Sequence

from hardwon.learn.threads.posts import Post
from hardwon.learn.threads.resolutions import resolution_in
from hardwon.learn.threads.statements import decision_in, how_to_in
from hardwon.learn.threads.writing import retold, title_of
from hardwon.model.chat import Draft

__all__ = ["Post", "draft_after", "draft_of"]

_FIRST_READ = 20
_LAST_READ = 180


def draft_of(posts: Sequence[Post]) -> Draft | None:
    """Oldest first. None for a thread that teaches nothing, as most do."""
    if len(posts) > _FIRST_READ + _LAST_READ:
        posts = [*posts[:_FIRST_READ], *posts[-_LAST_READ:]]
    return resolution_in(posts) or how_to_in(posts) or decision_in(posts)


def draft_after(earlier: Draft | None, posts: Sequence[Post]) -> Draft | None:
    """After a change, nothing of a model's draft is kept but its place on the list, so that it is drafted again."""
    draft = draft_of(posts)
    if not (earlier and posts and (earlier.by == "model" or earlier.is_outdated)):
        return draft
    opening = {"title": title_of(posts[0].text), "content": retold(posts[:1])}
    draft = draft or Draft(kind="resolution", reason="what a model found in it earlier", **opening)
    return draft.model_copy(update={"is_outdated": True})
