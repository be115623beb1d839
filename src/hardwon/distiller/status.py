"""Tell whether the distiller is on, what it has spent, and what last went wrong in the background."""

from datetime import datetime

from hardwon.distiller import choice
from hardwon.distiller.ledger import Ledger
from hardwon.distiller.schedule import next_try


def describe() -> list[str]:
    chosen, ledger = choice.current(), Ledger.read()
    origin = ", as the environment says" if choice.is_named_by_environment() else ""
    if not chosen.is_on:
        return [f"The distiller is off{origin}." + ("" if origin else " `mem distiller on` names a model.")]
    text = "people's turns and chat threads" if chosen.threads else "people's turns"
    return [
        f"The distiller is on{origin}. It sends {text}, redacted, to {chosen.recipient}.",
        f"Today it has sent {ledger.spent_today:,} characters, and may send {chosen.daily_limit:,}.",
        *(
            f"In the background it failed on {store} at {_time(one.setback.at)}, "
            f"and waits until {_time(next_try(one.setback))}: {one.setback.detail}"
            for store, one in ledger.stores.items()
            if one.setback
        ),
    ]


def _time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"
