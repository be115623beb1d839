"""Mattermost, through its REST API."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from math import inf
from typing import Any, NamedTuple
from urllib.parse import quote

from hardwon.connectors.config import Mattermost
from hardwon.connectors.cursor import Reading
from hardwon.connectors.evidence import Evidence
from hardwon.connectors.live.api import Api, open_api
from hardwon.connectors.live.job import Channel, Job
from hardwon.formats.chat.slack_messages import attached_text
from hardwon.model.chat import BOT_MARK
from hardwon.model.problems import ForbiddenError, InvalidInputError, NotFoundError, UnavailableError

_Post = dict[str, Any]
_PAGE = 200
_MOST_CHANGES = 1000
"""Of more changes than this, `since` gives an arbitrary part."""
_OVERLAP_MS = 1000
"""A post can be committed after one with a later time."""


class _Page(NamedTuple):
    posts: list[_Post]
    hides_some: bool
    """A plan's limit on history hides the oldest posts."""


def fetch(job: Job, config: Mattermost) -> Iterator[Reading]:
    if not config.url or not config.team:
        raise InvalidInputError("give this connector a `url` and a `team`, or set AIW_MATTERMOST_SYNC_CMD")
    with open_api(f"{config.url}/api/v4", config.timeout_seconds) as api:
        api.use_token(job.credential)
        team = api.get(f"teams/name/{quote(config.team.lower(), safe='')}")
        channels = [
            Channel(one["id"], one["name"], one["type"] == "O", one.get("display_name", ""))
            for one in api.get(f"users/me/teams/{team['id']}/channels") or ()
        ]
        for channel in job.chosen(channels):
            posts, gone, since = _changes(api, job, channel.id)
            _learn_names(api, job.cursor.names, posts)
            messages = [_evidence(job, post, channel, f"{config.url}/{team['name']}") for post in posts]
            emptied = {one.id for one in messages if not one.message} & job.progress(channel.id).seen.keys()
            said = [one for one in messages if one.message]
            yield Reading(job.name, channel.id, said, gone | emptied, {"since": since}, channel.name)


def _changes(api: Api, job: Job, channel_id: str) -> tuple[list[_Post], set[str], int]:
    """The posts that may be new or edited, the ids of those that are gone, and where to go on from."""
    progress, start = job.progress(channel_id), int(job.cursor.since.timestamp() * 1000)
    since = progress.mark.get("since")
    changed, hides_some = _listed(api.get(f"channels/{channel_id}/posts", since=since)) if since else _Page([], False)
    newest = max((post["update_at"] for post in changed), default=0)
    if since and len(changed) < _MOST_CHANGES and not hides_some:
        gone = _deleted(changed)
        posts, since = [post for post in changed if not post["delete_at"]], max(since, newest - _OVERLAP_MS)
    else:
        oldest = min([start, *(int(one.at * 1000) - 1 for one in progress.seen.values())])
        pages = list(_pages(api, channel_id, oldest))
        posts = [post for page in pages for post in page.posts]
        shown_after = min((post["create_at"] for post in posts), default=inf) if pages[-1].hides_some else -inf
        gone = {id for id, one in progress.seen.items() if round(one.at * 1000) > shown_after}
        gone = (gone - {post["id"] for post in posts}) | _deleted(changed)
        # A later page can hold a change that is newer than one which the first page missed.
        since = max(1, start, newest, *(post["update_at"] for post in pages[0].posts))
    wanted = {post["id"]: post for post in posts if post["create_at"] >= start or post["id"] in progress.seen}
    for root in {post["root_id"] for post in wanted.values()} - {"", *wanted, *progress.seen}:
        with suppress(ForbiddenError, NotFoundError):  # its root may be hidden, or deleted by now
            wanted |= api.get(f"posts/{root}/thread")["posts"] or {}  # an older thread that has come back to life
    said = [post for post in wanted.values() if not post.get("type", "").startswith("system_")]
    return sorted(said, key=lambda post: post["create_at"]), gone, since


def _pages(api: Api, channel_id: str, oldest: int) -> Iterator[_Page]:
    """Newest first. Page numbers shift when a post is deleted, and `before` skips its own millisecond."""
    before: dict[str, str] = {}
    number, asked, previous = 0, set(), list[_Post]()
    while True:
        yield (listed := _listed(api.get(f"channels/{channel_id}/posts", page=number, per_page=_PAGE, **before)))
        page = listed.posts
        if len(page) < _PAGE or page[-1]["create_at"] < oldest:
            return
        if (place := (*before.values(), number)) in asked or (number and page == previous):
            raise UnavailableError("Mattermost gives the same page again and again")
        asked.add(place)
        previous = page
        later = [post for post in page if post["create_at"] > page[-1]["create_at"]]
        before, number = ({"before": later[-1]["id"]}, 0) if later else (before, number + 1)


def _listed(answer: dict[str, Any]) -> _Page:
    """`posts` also holds the context of other pages."""
    return _Page(
        [answer["posts"][id] for id in answer["order"] or ()], bool(answer.get("first_inaccessible_post_time"))
    )


def _deleted(changed: Iterable[_Post]) -> set[str]:
    """The old text of an edited post is kept as a deleted row with an `original_id`."""
    return {post["id"] for post in changed if post["delete_at"] and not post.get("original_id")}


def _learn_names(api: Api, names: dict[str, str], posts: Iterable[_Post]) -> None:
    if unknown := sorted({post["user_id"] for post in posts} - names.keys()):
        for user in api.post("users/ids", json=unknown) or ():
            names[user["id"]] = user["username"] + (BOT_MARK if user.get("is_bot") else "")


def _evidence(job: Job, post: _Post, channel: Channel, team_url: str) -> Evidence:
    props, author = post.get("props") or {}, job.cursor.names.get(post["user_id"], post["user_id"])
    if props.get("from_webhook") == "true":
        author = f"{props.get('override_username') or 'webhook'}{BOT_MARK}"
    files = [f"[file: {one.get('name')}]" for one in (post.get("metadata") or {}).get("files") or ()]
    text = [post["message"], *map(attached_text, props.get("attachments") or ()), *files]
    return job.evidence(
        id=post["id"],
        channel=channel.name,
        timestamp=datetime.fromtimestamp(post["create_at"] / 1000, UTC),
        username=author,
        message="\n".join(filter(None, text)).strip(),
        thread_id=post["root_id"] or post["id"],
        url=f"{team_url}/pl/{post['id']}",
        edited_at=datetime.fromtimestamp(post["edit_at"] / 1000, UTC) if post.get("edit_at") else None,
        metadata={"channel_id": channel.id, "user_id": post["user_id"]},
    )
