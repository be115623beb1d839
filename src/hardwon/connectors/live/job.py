"""What a connector is given for one sync."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from hardwon.connectors.config import Connector
from hardwon.connectors.cursor import Cursor, Progress
from hardwon.connectors.evidence import Evidence
from hardwon.connectors.workspace import Workspace
from hardwon.formats.chat.channels import has_prefix, plain_name
from hardwon.model.problems import InvalidInputError

_OVERLAP = timedelta(days=1)


@dataclass(frozen=True)
class Channel:
    id: str
    name: str
    is_open: bool = True
    """It is public, and the account is in it. Any other is read only if the profile names it."""
    title: str = ""


@dataclass(frozen=True)
class Job:
    workspace: Workspace
    name: str
    connector: Connector
    cursor: Cursor

    @property
    def credential(self) -> str:
        if not (secret := self.workspace.variable(self.connector.secret_env)):
            raise InvalidInputError(f"set {self.connector.secret_env} in the environment")
        if not secret.isprintable():
            raise InvalidInputError(f"{self.connector.secret_env} holds a line break or another control character")
        return secret

    def progress(self, channel_id: str) -> Progress:
        return self.cursor.channels.get(channel_id) or Progress()

    def unread_from(self, channel_id: str) -> datetime:
        read_at = self.progress(channel_id).read_at
        return read_at - _OVERLAP if read_at else self.cursor.since

    def chosen(self, channels: Sequence[Channel]) -> list[Channel]:
        """Those that the profile names, or else the open ones. The prefix filters both."""
        by_name = {plain_name(name): one for one in channels for name in (one.title, one.id, one.name) if name}
        if missing := [name for name in self.connector.channels if plain_name(name) not in by_name]:
            raise InvalidInputError(f"the account sees no channel {missing[0]!r}: check the name, or add the account")
        named = dict.fromkeys(by_name[plain_name(name)] for name in self.connector.channels)
        wanted = list(named) or [one for one in channels if one.is_open]
        if not wanted:
            raise InvalidInputError("the account is in no public channel: add it to one, or name some in `channels`")
        return [one for one in wanted if has_prefix(one.name, self.workspace.channel_prefix)]

    def evidence(self, **fields: Any) -> Evidence:
        return Evidence.clean({"source": self.name, **fields}, self.credential)
