"""What a workspace's `hardwon.toml` can say. It never holds a credential."""

from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from hardwon.model.fields import Name, Shape
from hardwon.model.hosts import is_loopback

MAX_INTERVAL_MINUTES = 366 * 24 * 60
FILE_NAME = r"\w[\w-]{0,49}"
"""Of a profile or a connector."""


def _safe_for_a_token(url: str) -> str:
    parts = urlsplit(url.strip())
    if not parts.hostname or parts.username or parts.password or parts.query or parts.fragment:
        raise ValueError("write an address such as https://chat.example.com, with no credentials or query")
    if parts.scheme != "https" and not (parts.scheme == "http" and is_loopback(parts.hostname)):
        raise ValueError("use https, since the credential is sent there")
    return url.strip().rstrip("/")


_Address = Annotated[str, AfterValidator(_safe_for_a_token)]
_Variable = Annotated[str, Field(pattern=r"^[A-Z][A-Z0-9_]*$")]
_FileName = Annotated[str, Field(pattern=f"^{FILE_NAME}$")]
_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class _Table(Shape):
    @model_validator(mode="before")
    @classmethod
    def _name_the_keys(cls, table: Any) -> Any:
        if isinstance(table, dict) and (unknown := [key for key in table if key not in cls.model_fields]):
            raise ValueError(f"unknown key {unknown[0][:64]!r}: the keys here are {', '.join(cls.model_fields)}")
        return table


class _Connector(_Table):
    channels: Annotated[list[str], _ONE_OR_MORE] = []
    history_days: int = Field(default=90, ge=1, le=36_500)
    """How far back the first sync reads."""
    interval_minutes: float | None = Field(default=None, ge=0, le=MAX_INTERVAL_MINUTES)
    timeout_seconds: float = Field(default=60, gt=0, le=3600)


class Mattermost(_Connector):
    kind: Literal["mattermost"] = "mattermost"
    secret_env: _Variable = "AIW_MATTERMOST_TOKEN"
    url: _Address | None = None
    """A sync command needs neither this nor `team`."""
    team: str | None = None


class Slack(_Connector):
    kind: Literal["slack"] = "slack"
    secret_env: _Variable = "AIW_SLACK_TOKEN"
    url: _Address = "https://slack.com/api"
    rescan_threads: int = Field(default=5000, ge=0)


class Teams(_Connector):
    kind: Literal["teams"] = "teams"
    secret_env: _Variable = "AIW_TEAMS_CLIENT_SECRET"
    url: _Address = "https://graph.microsoft.com/v1.0"
    login_url: _Address = "https://login.microsoftonline.com"
    tenant_id: str
    client_id: str
    team_id: str
    rescan_threads: int = Field(default=5000, ge=0)


class Email(_Connector):
    kind: Literal["email"] = "email"
    secret_env: _Variable = "AIW_EMAIL_PASSWORD"
    host: str = Field(min_length=1)
    port: int | None = Field(default=None, ge=1, le=65_535)
    username: str
    security: Literal["tls", "starttls", "none"] = "tls"
    ca_file: str | None = None
    auth: Literal["password", "xoauth2"] = "password"
    """With `xoauth2`, the credential is an access token."""
    tenant_id: str | None = None
    client_id: str | None = None
    """Of a Microsoft app. The credential is then its secret, for which each sync gets a token."""
    login_url: _Address = "https://login.microsoftonline.com"
    scope: str = "https://outlook.office365.com/.default"

    @model_validator(mode="after")
    def _names_a_whole_app(self) -> Self:
        if bool(self.tenant_id) != bool(self.client_id):
            raise ValueError("`tenant_id` and `client_id` need each other")
        return self


Connector = Mattermost | Slack | Teams | Email


class Profile(_Table):
    project: Name | None = None
    channel_prefix: str = ""
    slack_export_path: str | None = None
    aliases: dict[_Variable, Annotated[list[_Variable], _ONE_OR_MORE]] = {}
    """The older names of each variable."""
    connectors: dict[_FileName, Annotated[Connector, Field(discriminator="kind")]] = {}

    @field_validator("connectors", mode="before")
    @classmethod
    def _name_is_the_default_kind(cls, tables: Any) -> Any:
        if not isinstance(tables, dict):
            return tables
        return {name: {"kind": name.lower(), **one} if isinstance(one, dict) else one for name, one in tables.items()}


class Config(_Table):
    default_profile: str | None = None
    profiles: dict[_FileName, Profile] = {}
