"""Read a Slack export's conversations."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from hardwon.formats.chat.channels import plain_name
from hardwon.formats.chat.export_files import ExportFile
from hardwon.formats.chat.slack_messages import SlackMessage, moment, read_message, user_name
from hardwon.model.problems import InvalidInputError

_LISTS = {"channels.json": "public", "groups.json": "private", "mpims.json": "direct", "dms.json": "direct"}
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_MALFORMED = (KeyError, TypeError, ValueError, AttributeError, OverflowError, OSError, RecursionError)


@dataclass(frozen=True)
class Conversation:
    id: str
    name: str
    privacy: str
    days: list[ExportFile]


class SlackExport:
    def __init__(self, files: list[ExportFile]) -> None:
        lists = [file.name for file in files if file.name.name.lower() in _LISTS]
        if not lists:
            raise InvalidInputError("it is no Slack export: it has no channels.json")
        self._root = min(lists, key=lambda name: (len(name.parts), name)).parent  # a zip may wrap it in a folder
        self._top = {file.name.name.lower(): file for file in files if file.name.parent == self._root}
        self._days: dict[str, list[ExportFile]] = defaultdict(list)
        for file in sorted(files, key=lambda file: file.name):
            if file.name.parent.parent == self._root != file.name.parent and _DAY.fullmatch(file.name.stem):
                self._days[file.name.parent.name].append(file)
        try:
            self._users = {one["id"]: user_name(one) for one in self._listed("org_users.json", "users.json")}
            self.conversations = self._conversations()
        except InvalidInputError:
            raise
        except _MALFORMED as error:
            raise InvalidInputError(f"a list of users or channels has a malformed entry ({error!r})") from None
        self._channels = {one.id: one.name for one in self.conversations}

    def messages(self, conversation: Conversation) -> Iterator[tuple[str, SlackMessage]]:
        """Each with its file."""
        for day in conversation.days:
            name = str(day.name.relative_to(self._root))
            for number, raw in enumerate(day.objects(), start=1):
                try:
                    if message := read_message(raw, self._users.get, self._channels):
                        for ts in filter(None, {message.ts, message.thread_ts, message.edited_ts}):
                            moment(ts)
                except _MALFORMED as error:
                    raise InvalidInputError(f"{name}: item {number} is no Slack message ({error!r})") from None
                if message:
                    yield name, message

    def _conversations(self) -> list[Conversation]:
        """A folder has its conversation's name, or a direct one's id. One that no list has is read all the same."""
        described = {
            plain_name(folder): (one["id"], self._name(one, privacy), privacy)
            for file, privacy in _LISTS.items()
            for one in self._listed(file)
            for folder in filter(None, (one["id"], one.get("name")))
        }
        return [
            Conversation(*described.get(plain_name(folder), (folder, folder, "unlisted")), days)
            for folder, days in self._days.items()
        ]

    def _name(self, listed: dict[str, Any], privacy: str) -> str:
        if privacy == "direct" and listed.get("members"):
            return "dm: " + ", ".join(sorted(self._users.get(id) or id for id in listed["members"]))
        return plain_name(listed["name"]) if listed.get("name") else str(listed["id"])

    def _listed(self, *names: str) -> Iterator[dict[str, Any]]:
        return (one for name in names if name in self._top for one in self._top[name].objects())
