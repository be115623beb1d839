"""Make and revoke keys, and tell who is calling."""

import hashlib
import math
import secrets
import string
from datetime import UTC, datetime

import limits as rates

from hardwon.model import limits
from hardwon.model.access import DEFAULT_TENANT, Caller, Key, NewKey, Tenancy
from hardwon.model.problems import (
    ConflictError,
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    RateLimitedError,
    UnauthorizedError,
)
from hardwon.service.gate import admit
from hardwon.store import keys
from hardwon.store.database import Database

_PREFIX = "hwk_"
"""Redaction knows the product's own keys by it."""
_LENGTH = 40


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, sent: NewKey) -> str:
        """Returns the key, which cannot be read again."""
        new = admit(sent)
        projects = list(dict.fromkeys(new.projects)) if new.projects else None
        settings = new.model_dump() | {"projects": projects, "rate": _checked(new.rate)}
        key = Key(**settings, created_at=datetime.now(UTC), revoked_at=None)
        secret = _PREFIX + "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(_LENGTH))
        with self._database.write(key.tenant) as connection:
            if _valid(keys.listed(connection), key.name, key.tenant):
                raise ConflictError(f"a key named {key.name!r} exists: revoke it, or choose another name")
            keys.add(connection, key, _digest(secret))
        return secret

    def list(self) -> list[Key]:
        with self._database.read() as connection:
            return keys.listed(connection)

    def revoke(self, name: str, tenant: str | None) -> None:
        with self._database.write(None) as connection:
            found = _valid(keys.listed(connection), name, tenant)
            if not found:
                raise NotFoundError(f"no valid key is named {name!r}: see `mem keys list`")
            if len(found) > 1:
                raise ConflictError(f"several tenants have a key named {name!r}: name one with --tenant")
            keys.revoke(connection, found[0], datetime.now(UTC))

    def are_required(self) -> bool:
        """From the first key on, for good."""
        with self._database.read() as connection:
            return keys.any_created(connection)

    def name_of(self, secret: str) -> str | None:
        with self._database.read() as connection:
            key = keys.valid_with_digest(connection, _digest(secret))
        return key.name if key else None

    def authenticate(self, secret: str | None, tenant: str | None) -> Caller:
        """Who holds this key. Each call counts towards its rate."""
        if not secret:
            raise UnauthorizedError("this service needs a key: send it in the `apikey` header, or as a bearer token")
        digest = _digest(secret)
        with self._database.read() as connection:
            key = keys.valid_with_digest(connection, digest)
        if key is None:
            raise UnauthorizedError("the key is wrong or revoked: make one with `mem keys create`")
        if tenant not in (None, key.tenant):
            raise ForbiddenError("x-tenant-id: the key belongs to another tenant; leave the header out")
        rate = rates.parse(key.rate)
        calls, left = self._database.count_call(digest, rate.get_expiry())
        if calls > rate.amount:
            seconds = max(1, math.ceil(left))
            raise RateLimitedError(f"the key is over its rate of {key.rate}: try again in {seconds} s", seconds)
        return Caller(key.tenant, tuple(key.projects) if key.projects else None, key.rights)


def keyless_caller(tenant: str | None) -> Caller:
    """In local mode, and for a program that opens the store itself."""
    return Caller(admit(Tenancy.parse({"tenant": tenant or DEFAULT_TENANT})).tenant)


def _checked(rate: str | None) -> str:
    try:
        [parsed] = rates.parse_many(rate or limits.DEFAULT_RATE)
        if parsed.amount > 0:
            return rate or limits.DEFAULT_RATE
    except ValueError:
        pass
    raise InvalidInputError("rate: write one rate above zero, such as 600/minute")


def _valid(known: list[Key], name: str, tenant: str | None) -> list[Key]:
    return [key for key in known if key.name == name and tenant in (None, key.tenant) and not key.revoked_at]


def _digest(secret: str) -> str:
    """A key is random and long, so a fast hash is safe."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
