"""Read a Slack message, from the API or an export, with readable names and without markup."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from hardwon.model.chat import BOT_MARK

_Json = dict[str, Any]
_WITH_CONTENT = {None, "file_share", "thread_broadcast", "reply_broadcast", "me_message", "bot_message", "file_comment"}
_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")


class SlackMessage(NamedTuple):
    ts: str
    thread_ts: str
    """Its own `ts` when it is no reply."""
    author: str
    text: str
    edited_ts: str | None

    def fields(self, channel_id: str) -> dict[str, Any]:
        """In the standard evidence shape. A `ts` is unique only within its channel."""
        return {
            "id": f"{channel_id}:{self.ts}",
            "thread_id": f"{channel_id}:{self.thread_ts}",
            "timestamp": moment(self.ts),
            "username": self.author,
            "message": self.text,
            "edited_at": moment(self.edited_ts) if self.edited_ts else None,
            "metadata": {"channel_id": channel_id, "ts": self.ts},
        }


def moment(ts: str) -> datetime:
    return datetime.fromtimestamp(float(ts), UTC)


def user_name(user: _Json) -> str:
    profile = user.get("profile") or user
    name = profile.get("display_name") or profile.get("real_name") or user.get("real_name") or user.get("name") or ""
    return f"{name}{BOT_MARK if user.get('is_bot') or user.get('id') == 'USLACKBOT' else ''}"


def read_message(raw: _Json, name_of: Callable[[str], str | None], channels: Mapping[str, str]) -> SlackMessage | None:
    """None for a join, a change of topic, what is left of a deleted message, and the like."""
    if raw.get("subtype") not in _WITH_CONTENT:
        return None
    is_bot = "bot_id" in raw and (raw.get("subtype") == "bot_message" or "bot_profile" in raw or "user" not in raw)
    # A person's blocks repeat the text. A bot's text is often only a headline for its blocks.
    blocks = list(_block_words(raw.get("blocks"))) if is_bot or not raw.get("text") else []
    attached = [attached_text(one) for one in raw.get("attachments") or () if is_bot or not _is_preview(one)]
    files = [f"[file: {one.get('name') or 'hidden'}]\n{one.get('preview') or ''}" for one in raw.get("files") or ()]
    parts = dict.fromkeys(part.strip() for part in (raw.get("text") or "", *blocks, *attached, *files))
    if not (text := _plain("\n".join(filter(None, parts)), name_of, channels)):
        return None
    if is_bot:
        author = f"{raw.get('username') or (raw.get('bot_profile') or {}).get('name') or raw['bot_id']}{BOT_MARK}"
    else:
        user = raw.get("user") or (raw.get("comment") or {}).get("user") or ""
        author = (user and name_of(user)) or user_name(raw.get("user_profile") or {}) or raw.get("username") or user
    ts, edited = str(raw["ts"]), (raw.get("edited") or {}).get("ts")
    return SlackMessage(ts, str(raw.get("thread_ts") or ts), author, text, str(edited) if edited else None)


def attached_text(attachment: _Json) -> str:
    """Mattermost's attachments have this shape too."""
    fields = [f"{one.get('title')}: {one.get('value')}" for one in attachment.get("fields") or ()]
    parts = [*map(attachment.get, ("pretext", "title", "text")), *fields, *_block_words(attachment.get("blocks"))]
    return "\n".join(str(part) for part in parts if part) or str(attachment.get("fallback") or "")


def _is_preview(attachment: _Json) -> bool:
    return ("from_url" in attachment or "original_url" in attachment) and not attachment.get("is_share")


def _block_words(part: Any) -> Iterator[str]:
    if isinstance(part, list):
        for one in part:
            yield from _block_words(one)
    elif isinstance(part, dict) and part.get("type") not in ("actions", "button"):
        if isinstance(part.get("text"), str):
            yield part["text"]
        yield from _block_words([part.get(name) for name in ("text", "fields", "elements")])


def _plain(text: str, name_of: Callable[[str], str | None], channels: Mapping[str, str]) -> str:
    def readable(found: re.Match[str]) -> str:
        target, label = found.groups()
        match target[0]:
            case "@":
                return "@" + (name_of(target[1:]) or label or target[1:]).removesuffix(BOT_MARK)
            case "#":
                return "#" + (label or channels.get(target[1:], target[1:]))
            case "!":
                return label or "@" + target[1:].rpartition("^")[2]
        # Slack makes a link of a host name even inside a command, which must come back as it was typed.
        is_as_typed = label in (target, target.partition(":")[2].removeprefix("//"))
        return label if is_as_typed else f"{label} ({target})" if label else target

    return _MARKUP.sub(readable, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()
