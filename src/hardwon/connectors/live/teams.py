"""Microsoft Teams, through Graph, with an app's own credentials."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any
from urllib.parse import quote, urljoin

from hardwon.connectors.config import Teams
from hardwon.connectors.cursor import Reading
from hardwon.connectors.evidence import Evidence
from hardwon.connectors.live.api import Api, ExpiredError, open_api
from hardwon.connectors.live.job import Channel, Job
from hardwon.connectors.live.microsoft import access_token
from hardwon.formats.chat.html import plain_text
from hardwon.model.chat import BOT_MARK
from hardwon.model.problems import UnavailableError

_Json = dict[str, Any]
_PAUSE_SECONDS = 1.0
"""Graph allows one request a second to a channel."""
_PAGE = 50


def fetch(job: Job, config: Teams) -> Iterator[Reading]:
    with open_api(config.url, config.timeout_seconds, pause=_PAUSE_SECONDS) as api:
        graph, path = _Graph(api, job, config), f"teams/{quote(config.team_id, safe='')}/channels"
        channels = [
            Channel(one["id"], one["displayName"], one.get("membershipType", "standard") == "standard")
            for page in graph.pages(partial(api.get, path))
            for one in page
        ]
        for channel in job.chosen(channels):
            query: _Json = {"$top": _PAGE, "$expand": "replies"}
            first_page = partial(api.get, f"{path}/{quote(channel.id, safe='')}/messages", **query)
            yield _read(job, config, channel, graph.threads(first_page))


class _Graph:
    def __init__(self, api: Api, job: Job, config: Teams) -> None:
        self._api, self._job, self._config = api, job, config
        self._sign_in()

    def threads(self, first_page: Callable[[], _Json]) -> Iterator[list[list[_Json]]]:
        """Page by page, each root with all its replies."""
        for page in self.pages(first_page):
            yield [[root, *(root.get("replies") or ()), *self._more_replies(root)] for root in page]

    def pages(self, ask: Callable[[], _Json]) -> Iterator[list[_Json]]:
        followed = set()
        while True:
            try:
                page = ask()
            except ExpiredError:  # a token lasts about an hour, and a first sync can take longer
                self._sign_in()
                page = ask()
            yield page["value"] or []
            if not (link := page.get("@odata.nextLink")):
                return
            if link in followed:
                raise UnavailableError("Graph gives the same page again and again")
            followed.add(link)
            ask = partial(self._api.follow, link)

    def _more_replies(self, root: _Json) -> list[_Json]:
        link = root.get("replies@odata.nextLink")
        return [reply for page in self.pages(partial(self._api.follow, link)) for reply in page] if link else []

    def _sign_in(self) -> None:
        self._api.use_token(access_token(self._config, self._job.credential, urljoin(self._config.url, "/.default")))


def _read(job: Job, config: Teams, channel: Channel, pages: Iterator[list[list[_Json]]]) -> Reading:
    """The order of threads is not always the documented one, so an old thread does not end the reading."""
    seen = job.progress(channel.id).seen
    known = {one.thread for one in seen.values()}
    messages: list[Evidence] = []
    read: set[str] = set()
    listed: set[str] = set()
    for page in pages:
        for thread in page:
            read.add(thread_id := f"{channel.id}:{thread[0]['id']}")
            if thread_id in known or _last_activity(thread) >= job.cursor.since:
                messages += filter(None, (_evidence(job, channel, one, thread_id) for one in thread))
            listed |= {f"{channel.id}:{one['id']}" for one in thread if _is_deleted_or_said(one)}
        is_old = page and max(map(_last_activity, page)) < job.unread_from(channel.id)
        if is_old and len(read) >= config.rescan_threads:
            break
    # A message that is not listed may only have moved between pages. One that was deleted is listed as such.
    gone = (listed & seen.keys()) - {one.id for one in messages}
    return Reading(job.name, channel.id, messages, gone, {}, channel.name)


def _is_deleted_or_said(message: _Json) -> bool:
    """Otherwise its words are withheld, or it is of a kind that is not read."""
    return bool(message.get("deletedDateTime") or (message.get("messageType") == "message" and message.get("body")))


def _last_activity(thread: list[_Json]) -> datetime:
    return max(datetime.fromisoformat(one.get("lastModifiedDateTime") or one["createdDateTime"]) for one in thread)


def _evidence(job: Job, channel: Channel, message: _Json, thread_id: str) -> Evidence | None:
    if message.get("messageType") != "message" or message.get("deletedDateTime"):
        return None
    body, sender = message.get("body") or {}, message.get("from") or {}
    content = body.get("content") or ""
    parts = [message.get("subject"), plain_text(content) if body.get("contentType") == "html" else content]
    if not (text := "\n".join(filter(None, [*parts, *map(_attached, message.get("attachments") or ())])).strip()):
        return None
    user, app = sender.get("user"), sender.get("application") or {}
    return job.evidence(
        id=f"{channel.id}:{message['id']}",
        channel=channel.name,
        timestamp=message["createdDateTime"],
        username=user.get("displayName") or user.get("id") if user else f"{app.get('displayName') or 'app'}{BOT_MARK}",
        message=text,
        thread_id=thread_id,
        url=message.get("webUrl"),
        edited_at=message.get("lastEditedDateTime"),
        metadata={"channel_id": channel.id, "message_id": message["id"]},
    )


def _attached(attachment: _Json) -> str:
    """A card's words, or a file's name."""
    with suppress(ValueError, RecursionError):
        if words := "\n".join(_card_words(json.loads(attachment.get("content") or "{}"))):
            return words
    return f"[file: {attachment['name']}]" if attachment.get("name") else ""


def _card_words(part: Any) -> Iterator[str]:
    for name, value in part.items() if isinstance(part, dict) else enumerate(part) if isinstance(part, list) else ():
        if isinstance(value, str) and name in ("title", "text", "value"):
            yield value
        else:
            yield from _card_words(value)
