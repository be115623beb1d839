"""Decide when a connector may next be synced."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from hardwon.connectors.status import ConnectorStatus

_WATCHED_INTERVAL = timedelta(minutes=5)


class Occasion(Enum):
    ASKED = auto()
    FORCED = auto()
    WATCHED = auto()


@dataclass(frozen=True)
class _Terms:
    """The least time between syncs that a service allows."""

    polled: timedelta = timedelta()
    retried: timedelta = timedelta()
    forced: timedelta = timedelta()


# Microsoft allows one poll for changes a day. A refresh that someone asks for is no poll, but a loop of them is.
_TERMS = {"teams": _Terms(polled=timedelta(days=1), retried=timedelta(hours=1), forced=timedelta(minutes=15))}


def due_at(kind: str, minutes: float | None, last: ConnectorStatus, occasion: Occasion) -> datetime:
    terms, interval = _TERMS.get(kind, _Terms()), timedelta(minutes=minutes or 0)
    if occasion is Occasion.FORCED:
        wait = terms.forced if last.ok else timedelta()
    elif occasion is Occasion.WATCHED:
        wait = max(interval or _WATCHED_INTERVAL, terms.polled if last.ok else terms.retried)
    else:
        wait = max(interval, terms.polled) if last.ok else terms.retried
    return max(last.last_attempt + wait, last.retry_at or last.last_attempt)
