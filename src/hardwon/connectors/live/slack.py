"""Slack, through its Web API. It has no list of changes, so recent history is read again and compared."""

import time
from collections.abc import Iterator
from typing import Any

from hardwon.connectors.config import Slack
from hardwon.connectors.cursor import Reading
from hardwon.connectors.evidence import Evidence
from hardwon.connectors.live.api import Api, open_api
from hardwon.connectors.live.job import Channel, Job
from hardwon.formats.chat.slack_messages import read_message, user_name
from hardwon.model.problems import UnavailableError
from hardwon.network.retrying import patiently

_Json = dict[str, Any]
_PAGE = 999
_RECHECKED = 10
_PASSING = ("internal_error", "fatal_error", "service_unavailable", "request_timeout", "ratelimited")
_REMEDIES = {
    "not_in_channel": "invite the app to the channel",
    "invalid_auth": "check the token",
    "token_revoked": "make a new token",
    "not_allowed_token_type": "use a user token (xoxp-)",
    "missing_scope": "give the app the scope",
}


class _RefusalError(UnavailableError):
    def __init__(self, method: str, answer: _Json) -> None:
        self.code = str(answer.get("error"))
        remedy = " ".join(filter(None, [_REMEDIES.get(self.code), answer.get("needed")]))
        super().__init__(f"{method} answered {self.code}" + (f": {remedy}" if remedy else ""))


class _PassingRefusalError(_RefusalError):
    pass


def fetch(job: Job, config: Slack) -> Iterator[Reading]:
    with open_api(config.url, config.timeout_seconds) as api:
        api.use_token(job.credential)
        reader = _Reader(api, job, config)
        yield from map(reader.read, job.chosen(reader.channels))


class _Reader:
    def __init__(self, api: Api, job: Job, config: Slack) -> None:
        self._api, self._job, self._config = api, job, config
        self._site = self._call("auth.test")["url"].rstrip("/")
        self.channels = self._list("public_channel")
        public = {name for one in self.channels for name in (one.id.casefold(), one.name)}
        if any(name.lstrip("#").casefold() not in public for name in config.channels):
            self.channels += self._list("private_channel")  # this needs a scope of its own
        self._channel_names = {one.id: one.name for one in self.channels}

    def read(self, channel: Channel) -> Reading:
        progress, since = self._job.progress(channel.id), self._job.cursor.since.timestamp()
        history, covered_from = self._history(channel)
        known = {one.thread.partition(":")[2] for one in progress.seen.values()}
        parents = {
            one["ts"]: one
            for one in history
            if one.get("thread_ts", one["ts"]) == one["ts"]
            and (float(one.get("latest_reply") or one["ts"]) >= since or one["ts"] in known)
        }
        # Each thread's count of replies, its latest reply, and when it was last read.
        threads: dict[str, list[Any]] = dict(progress.mark)
        # A reply that was also sent to the channel is the only sign of a thread whose parent is out of reach.
        revived = {
            one["thread_ts"]
            for one in history
            if one.get("thread_ts", one["ts"]) != one["ts"] and float(one["ts"]) >= since
            if f"{channel.id}:{one['ts']}" not in progress.seen
        }
        reread = _worth_reading(parents, threads) | revived
        reread |= {ts for ts in threads if ts not in parents and float(ts) >= covered_from}
        found, read_whole = dict(parents), set()
        for ts in sorted(reread):
            replies, is_whole = self._replies(channel, ts)
            # A thread that is hidden is not found either. Only the history tells it from one that was deleted.
            if is_whole and (replies or (ts not in parents and float(ts) >= covered_from)):
                read_whole.add(ts)
            found |= replies
            threads[ts] = [*_summary(parents.get(ts) or replies.get(ts, {})), time.time()]
        messages = list(filter(None, (self._evidence(channel, found[ts]) for ts in sorted(found))))
        covered = {
            id
            for id, one in progress.seen.items()
            if one.thread.partition(":")[2] in read_whole or (id == one.thread and one.at >= covered_from)
        }
        still_there = {f"{channel.id}:{ts}" for ts, one in found.items() if not _may_be_emptied(one)}
        gone = covered - still_there - {one.id for one in messages}
        mark = {ts: one for ts, one in threads.items() if one[0]}
        return Reading(self._job.name, channel.id, messages, gone, mark, channel.name)

    def _history(self, channel: Channel) -> tuple[list[_Json], float]:
        """The top-level messages, and the time from which one that is missing must have been deleted."""
        found: list[_Json] = []
        unread_from, is_whole = self._job.unread_from(channel.id).timestamp(), True
        for page in self._pages("conversations.history", channel=channel.id):
            found += page["messages"] or ()
            is_whole &= not _withholds(page)
            if found and len(found) >= self._config.rescan_threads and float(found[-1]["ts"]) < unread_from:
                is_whole &= not _next_cursor(page)
                break
        return found, 0 if is_whole else min((float(one["ts"]) for one in found), default=time.time())

    def _replies(self, channel: Channel, ts: str) -> tuple[dict[str, _Json], bool]:
        """The thread's messages, and whether those are all."""
        try:
            pages = list(self._pages("conversations.replies", channel=channel.id, ts=ts))
        except _RefusalError as refusal:
            if refusal.code != "thread_not_found":
                raise
            return {}, True
        return {one["ts"]: one for page in pages for one in page["messages"] or ()}, not any(map(_withholds, pages))

    def _evidence(self, channel: Channel, raw: _Json) -> Evidence | None:
        if not (message := read_message(raw, self._name_of, self._channel_names)):
            return None
        in_thread = f"?thread_ts={message.thread_ts}" if message.thread_ts != message.ts else ""
        url = f"{self._site}/archives/{channel.id}/p{message.ts.replace('.', '')}{in_thread}"
        return self._job.evidence(**message.fields(channel.id), channel=channel.name, url=url)

    def _name_of(self, user_id: str) -> str | None:
        names = self._job.cursor.names
        if user_id not in names:
            try:
                names[user_id] = user_name(self._call("users.info", user=user_id)["user"])
            except _RefusalError as refusal:
                if refusal.code not in ("user_not_found", "user_not_visible"):
                    raise
                names[user_id] = ""
        return names[user_id] or None

    def _list(self, types: str) -> list[Channel]:
        return [
            Channel(one["id"], one["name"], bool(one.get("is_member")) and not one.get("is_private"))
            for page in self._pages("conversations.list", types=types)
            for one in page["channels"] or ()
        ]

    def _pages(self, method: str, **params: str) -> Iterator[_Json]:
        """A short page, or an empty one, is not the end."""
        followed = set()
        while True:
            yield (page := self._call(method, limit=_PAGE, **params))
            if not (cursor := _next_cursor(page)):
                return
            if cursor in followed:
                raise UnavailableError(f"{method} gives the same page again and again")
            followed.add(cursor)
            params["cursor"] = cursor

    def _call(self, method: str, **params: str | int) -> _Json:
        return patiently(lambda: self._call_once(method, **params), after=_PassingRefusalError)

    def _call_once(self, method: str, **params: str | int) -> _Json:
        answer: _Json = self._api.get(method, **params)
        if not answer.get("ok"):
            raise (_PassingRefusalError if answer.get("error") in _PASSING else _RefusalError)(method, answer)
        return answer


def _worth_reading(parents: dict[str, _Json], threads: dict[str, list[Any]]) -> set[str]:
    """A reply's edit leaves no sign on its parent, so the latest threads and the longest unread are read as well."""
    changed = {ts for ts, one in parents.items() if _summary(one) != threads.get(ts, [0, ""])[:2]}
    quiet = threads.keys() - changed
    latest = sorted(quiet, key=lambda ts: threads[ts][1])[-_RECHECKED:]
    return changed.union(latest, sorted(quiet.difference(latest), key=lambda ts: threads[ts][2])[:_RECHECKED])


def _withholds(page: _Json) -> bool:
    """A free plan hides old messages."""
    return bool(page.get("is_limited") or page["messages"] is None or (page.get("has_more") and not _next_cursor(page)))


def _may_be_emptied(message: _Json) -> bool:
    """If any other is listed without words, they are only withheld."""
    return not message.get("is_locked") and (message.get("subtype") == "tombstone" or "edited" in message)


def _summary(parent: _Json) -> list[Any]:
    return [parent["reply_count"], parent.get("latest_reply", "")] if parent.get("reply_count") else [0, ""]


def _next_cursor(page: _Json) -> str:
    return str((page.get("response_metadata") or {}).get("next_cursor") or "")
