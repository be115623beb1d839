"""Read in the background when it is worth a call, and less often after failures."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from hardwon.distiller.ledger import BusyError, Ledger, Progress, Setback, held_ledger
from hardwon.distiller.prompts import Prompts
from hardwon.distiller.reading import Reading
from hardwon.model.problems import HardwonError

logger = logging.getLogger("hardwon")

_ENOUGH_TURNS = 20
_LONGEST_UNREAD = timedelta(hours=1)
_FIRST_PAUSE = timedelta(minutes=5)
_MOST_DOUBLINGS = 6
_TRIES = 3
_REST = timedelta(days=1)
"""Of a prompt that has failed `_TRIES` times."""


def read_if_due(prompts: Prompts) -> None:
    """A failure is noted in the ledger, since nobody is watching."""
    with suppress(BusyError), held_ledger(wait=False) as ledger:
        progress = ledger.progress(prompts.store)
        if progress.setback and datetime.now(UTC) < next_try(progress.setback):
            return
        try:
            _read_if_enough_waits(ledger, prompts)
        except HardwonError as error:
            _note_setback(progress, str(error))


def next_try(setback: Setback) -> datetime:
    return setback.at + _FIRST_PAUSE * (1 << min(setback.in_a_row - 1, _MOST_DOUBLINGS))


def _read_if_enough_waits(ledger: Ledger, prompts: Prompts) -> None:
    now, progress, waiting = datetime.now(UTC), ledger.progress(prompts.store), prompts.waiting()
    if not waiting.unread.calls:
        progress.unread_since = progress.setback = None
        return
    progress.unread_since = progress.unread_since or now
    resting = {id: one.turns for id, one in progress.failures.items() if one.tries >= _TRIES and now - one.at < _REST}
    turns = waiting.unread.turns + waiting.unread.conclusions + waiting.undrafted - sum(resting.values())
    if turns < _ENOUGH_TURNS and now - progress.unread_since < _LONGEST_UNREAD:
        return
    done = Reading(ledger, prompts).read_all(but=resting)
    if done.turns or done.threads:
        logger.info("The distiller read %d turns, and drafted %d threads.", done.turns, done.threads)
        progress.setback = None
    if done.stopped or done.failures:
        _note_setback(progress, "; ".join(filter(None, [*done.failures[-1:], done.stopped])))
    else:
        progress.unread_since = None


def _note_setback(progress: Progress, detail: str) -> None:
    logger.warning("The distiller failed: %s", detail)
    in_a_row = progress.setback.in_a_row + 1 if progress.setback else 1
    progress.setback = Setback(detail=detail, at=datetime.now(UTC), in_a_row=in_a_row)
