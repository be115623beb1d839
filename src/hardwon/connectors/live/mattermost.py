"""Mattermost, through its REST API."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from hardwon.connectors.config import Mattermost
from hardwon.connectors.cursor import Reading
from hardwon.connectors.evidence import Evidence
from hardwon.connectors.live.api import Api, open_api
from hardwon.connectors.live.job import Channel, Job
from hardwon.formats.chat.slack_messages import attached_text
from hardwon.model.chat import BOT_MARK
from hardwon.model.problems import InvalidInputError

_Post = dict[str, Any]
_PAGE = 200
_MOST_CHANGES = 1000
"""Of more changes than this, `since` gives an arbitrary part."""
_OVERLAP_MS = 1000
"""A post can be committed after one with a later time."""


def fetch(job: Job, config: Mattermost) -> Iterator[Reading]:
    if not config.url or not config.team:
        raise InvalidInputError("give this connector a `url` and a `team`, or set AIW_MATTERMOST_SYNC_CMD")
    with open_api(f"{config.url}/api/v4", config.timeout_seconds) as api:
        api.use_token(job.credential)
        team = api.get(f"teams/name/{quote(config.team.lower(), safe='')}")
        channels = [
            Channel(one["id"], one["name"], one["type"] == "O", one.get("display_name", ""))
            for one in api.get(f"users/me/teams/{team['id']}/channels")
        ]
        for channel in job.chosen(channels):
            posts, gone, since = _changes(api, job, channel.id)
            _learn_names(api, job.cursor.names, posts)
            messages = [_evidence(job, post, channel, f"{config.url}/{team['name']}") for post in posts]
            emptied = {one.id for one in messages if not one.message} & job.progress(channel.id).seen.keys()
            said = [one for one in messages if one.message]
            yield Reading(job.name, channel.id, said, gone | emptied, {"since": since})


def _changes(api: Api, job: Job, channel_id: str) -> tuple[list[_Post], set[str], int]:
    """The posts that may be new or edited, the ids of those that are gone, and where to go on from."""
    progress, start = job.progress(channel_id), int(job.cursor.since.timestamp() * 1000)
    since = progress.mark.get("since")
    changed = _listed(api.get(f"channels/{channel_id}/posts", since=since)) if since else []
    newest = max((post["update_at"] for post in changed), default=0)
    if since and len(changed) < _MOST_CHANGES:
        # The old text of an edited post is kept as a deleted row with an `original_id`.
        gone = {post["id"] for post in changed if post["delete_at"] and not post.get("original_id")}
        posts, since = [post for post in changed if not post["delete_at"]], max(since, newest - _OVERLAP_MS)
    else:
        oldest = min([start, *(int(one.at * 1000) - 1 for one in progress.seen.values())])
        pages = list(_pages(api, channel_id, oldest))
        posts = [post for page in pages for post in page]
        gone = progress.seen.keys() - {post["id"] for post in posts}
        # A later page can hold a change that is newer than one which the first page missed.
        since = max(1, start, newest, *(post["update_at"] for post in pages[0]))
    wanted = {post["id"]: post for post in posts if post["create_at"] >= start or post["id"] in progress.seen}
    for root in {post["root_id"] for post in wanted.values()} - {"", *wanted, *progress.seen}:
        wanted |= api.get(f"posts/{root}/thread")["posts"]  # an older thread that has come back to life
    said = [post for post in wanted.values() if not post.get("type", "").startswith("system_")]
    return sorted(said, key=lambda post: post["create_at"]), gone, since


def _pages(api: Api, channel_id: str, oldest: int) -> Iterator[list[_Post]]:
    """Newest first. Page numbers shift when a post is deleted, and `before` skips its own millisecond."""
    before: dict[str, str] = {}
    number = 0
    while True:
        page = _listed(api.get(f"channels/{channel_id}/posts", page=number, per_page=_PAGE, **before))
        yield page
        if len(page) < _PAGE or page[-1]["create_at"] < oldest:
            return
        later = [post for post in page if post["create_at"] > page[-1]["create_at"]]
        before, number = ({"before": later[-1]["id"]}, 0) if later else (before, number + 1)


def _listed(answer: dict[str, Any]) -> list[_Post]:
    """`posts` also holds the context of other pages."""
    return [answer["posts"][id] for id in answer["order"] or ()]


def _learn_names(api: Api, names: dict[str, str], posts: Iterable[_Post]) -> None:
    if unknown := sorted({post["user_id"] for post in posts} - names.keys()):
        for user in api.post("users/ids", json=unknown):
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
