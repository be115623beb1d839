"""What the distiller has spent and what has failed. It lasts across processes, and one at a time writes it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from typing import Self

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from hardwon.distiller.files import folder, write_whole, writing
from hardwon.model.problems import UnavailableError

_FILE = "ledger.json"
_MOST_FAILURES = 500
_FORGOTTEN_AFTER = timedelta(days=7)


class BusyError(UnavailableError):
    """Another process of this user is reading."""


class Failure(BaseModel):
    """Of one prompt."""

    tries: int
    turns: int
    at: datetime


class Setback(BaseModel):
    """Of a reading in the background."""

    detail: str
    at: datetime
    in_a_row: int


class Progress(BaseModel):
    """With one tenant of one store."""

    failures: dict[str, Failure] = {}
    unread_since: datetime | None = None
    setback: Setback | None = None

    def note_failure(self, id: str, turns: int) -> None:
        now, earlier = datetime.now(UTC), self.failures.pop(id, None)
        self.failures[id] = Failure(tries=earlier.tries + 1 if earlier else 1, turns=turns, at=now)
        recent = [(id, one) for id, one in self.failures.items() if now - one.at < _FORGOTTEN_AFTER]
        self.failures = dict(recent[-_MOST_FAILURES:])


class Ledger(BaseModel):
    reader: str = Field(default_factory=lambda: f"reader-{secrets.token_hex(6)}")
    """It stays the same, so that the batch of a process that was killed is handed out again at once."""
    spending: dict[date, int] = {}
    stores: dict[str, Progress] = {}

    @classmethod
    def read(cls) -> Self:
        file = folder() / _FILE
        try:
            return cls.model_validate_json(file.read_bytes())
        except FileNotFoundError:
            return cls()
        except (OSError, ValidationError):
            raise UnavailableError(f"{file} cannot be read: delete it, which starts today's spending anew") from None

    @property
    def spent_today(self) -> int:
        return self.spending.get(datetime.now(UTC).date(), 0)

    def spend(self, characters: int) -> None:
        self.spending = {datetime.now(UTC).date(): max(0, self.spent_today + characters)}
        self.save()

    def progress(self, store: str) -> Progress:
        return self.stores.setdefault(store, Progress())

    def save(self) -> None:
        write_whole(folder() / _FILE, self.model_dump_json(indent=2))


@contextmanager
def held_ledger(*, wait: bool) -> Iterator[Ledger]:
    """The system frees the lock of a process that dies."""
    with writing() as own:
        lock = FileLock(own / "reading.lock")
        try:
            lock.acquire(blocking=wait)
        except Timeout:
            raise BusyError("another distiller is reading") from None
    try:
        ledger = Ledger.read()
        ledger.save()  # its reader's name must outlast a kill
        yield ledger
        ledger.save()
    finally:
        lock.release()


def is_held() -> bool:
    try:
        with held_ledger(wait=False):
            return False
    except BusyError:
        return True
