"""Who is calling, and what they may do."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from hardwon.model.fields import Name, Request, Shape

DEFAULT_TENANT = "default"
DEFAULT_PROJECT = "default"

Rights = Literal["read", "contribute", "full"]


@dataclass(frozen=True)
class Caller:
    tenant: str = DEFAULT_TENANT
    projects: tuple[str, ...] | None = None
    """None stands for all of the tenant's projects."""
    rights: Rights = "full"


@dataclass(frozen=True)
class Scope:
    """The part of the store that one read covers."""

    tenant: str
    projects: tuple[str, ...] | None = None


class Tenancy(Request):
    tenant: Name


class NewKey(Request):
    name: Name
    tenant: Name = DEFAULT_TENANT
    projects: list[Name] | None = None
    rights: Rights = "full"
    rate: Name | None = None


class Key(Shape):
    name: str
    tenant: str
    projects: list[str] | None
    rights: Rights
    rate: str
    created_at: datetime
    revoked_at: datetime | None
