"""Tell whether the distiller is on, what it has spent, and what last went wrong in the background."""

from datetime import datetime

from hardwon.distiller import choice
from hardwon.distiller.ledger import Ledger, Setback
from hardwon.distiller.schedule import next_try
from hardwon.model.fields import Shape


class Status(Shape):
    recipient: str | None
    """None while it is off."""
    is_named_by_environment: bool
    threads: bool
    spent_today: int
    daily_limit: int
    setbacks: dict[str, Setback]
    """By store."""


def read_status() -> Status:
    chosen, ledger = choice.current(), Ledger.read()
    return Status(
        recipient=chosen.recipient if chosen.is_on else None,
        is_named_by_environment=choice.is_named_by_environment(),
        threads=chosen.threads,
        spent_today=ledger.spent_today,
        daily_limit=chosen.daily_limit,
        setbacks={store: one.setback for store, one in ledger.stores.items() if one.setback},
    )


def describe() -> list[str]:
    status = read_status()
    origin = ", as the environment says" if status.is_named_by_environment else ""
    if status.recipient is None:
        return [f"The distiller is off{origin}." + ("" if origin else " `mem distiller on` names a model.")]
    text = "people's turns" + (
        ", agents' conclusions and chat threads" if status.threads else " and agents' conclusions"
    )
    return [
        f"The distiller is on{origin}. It sends {text}, redacted, to {status.recipient}.",
        f"Today it has sent {status.spent_today:,} characters, and may send {status.daily_limit:,}.",
        *(
            f"In the background it failed on {store} at {_time(one.at)}, "
            f"and waits until {_time(next_try(one))}: {one.detail}"
            for store, one in status.setbacks.items()
        ),
    ]


def _time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"
