"""Count what a running service answers. No question waits for that, and none of its words is kept."""

import threading
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, get_args

from hardwon.model import limits
from hardwon.model.access import Caller
from hardwon.model.briefs import Brief, BriefPart
from hardwon.model.context import Context
from hardwon.model.fields import Request
from hardwon.model.guards import Check
from hardwon.model.items import OutcomeReceipt
from hardwon.model.problems import HardwonError
from hardwon.model.showings import STOP, Showing
from hardwon.redaction import redact
from hardwon.service.showings.reports import projects_of, store
from hardwon.store import entities, showings
from hardwon.store.database import Database

_DELAY_SECONDS = 2
_MOST_WAITING = 20_000
_FOLLOWED_WITHIN = timedelta(days=1)
"""An outcome that is reported this soon after an answer is taken for that answer's."""


class _Piece(NamedTuple):
    kind: str
    memory_id: str | None
    project: str | None
    size: int


class AnswerCounter:
    def __init__(self, database: Database) -> None:
        self.is_on = False
        self._database = database
        self._waiting: deque[tuple[Caller, list[Showing] | OutcomeReceipt]] = deque(maxlen=_MOST_WAITING)
        self._timer: threading.Timer | None = None
        self._timing = threading.Lock()
        self._storing = threading.Lock()

    def note(self, caller: Caller, sent: Request, reply: object) -> None:
        """A read-only key changes nothing, not even a count."""
        if not self.is_on or caller.rights == "read" or not getattr(sent, "counted", True):
            return
        if event := reply if isinstance(reply, OutcomeReceipt) else list(_showings(sent, reply)):
            self._waiting.append((caller, event))
            with self._timing:
                if not self._timer:
                    self._timer = threading.Timer(_DELAY_SECONDS, self.flush)
                    self._timer.daemon = True
                    self._timer.start()

    def flush(self) -> None:
        """Counts that the store cannot take are dropped."""
        with self._timing:
            if self._timer:
                self._timer.cancel()
            self._timer = None
        with self._storing:
            by_caller = defaultdict(list)
            for caller, event in (self._waiting.popleft() for _ in range(len(self._waiting))):
                by_caller[caller].append(event)
            for caller, events in by_caller.items():
                with suppress(HardwonError):
                    self._store(caller, events)

    def _store(self, caller: Caller, events: Sequence[list[Showing] | OutcomeReceipt]) -> None:
        shown = [one for event in events if isinstance(event, list) for one in event]
        with self._database.write(caller.tenant, *projects_of(shown)) as connection:
            for start in range(0, len(shown), limits.MAX_ITEMS_PER_PUT):
                store(connection, caller, shown[start : start + limits.MAX_ITEMS_PER_PUT], are_answers=True)
            for outcome in (event for event in events if isinstance(event, OutcomeReceipt)):
                if memory := entities.find(connection, caller.tenant, outcome.memory_id or ""):
                    since = outcome.timestamp - _FOLLOWED_WITHIN
                    showings.follow_answer(connection, memory.pk, since, "worked" if outcome.success else "failed")


def _showings(sent: Request, reply: object) -> Iterator[Showing]:
    """The answer's text is shared out among its pieces."""
    text, pieces = _pieces(reply)
    whole, run_id = sum(piece.size for piece in pieces) or 1, getattr(sent, "run_id", None)
    for piece in pieces if text else ():
        yield Showing.model_construct(
            id=entities.new_id("shown"),
            timestamp=datetime.now(UTC),
            kind=piece.kind,
            characters=round(len(text) * piece.size / whole),
            project=getattr(sent, "project", None) or piece.project,
            run_id=run_id and redact(run_id),
            memory_id=piece.memory_id,
        )


def _pieces(reply: object) -> tuple[str, list[_Piece]]:
    match reply:
        case Context():
            tiers = {1: reply.tier_1, 2: reply.tier_2, 3: reply.tier_3}
            kinds = {"fix": "fix", "doc": "docs"}
            return "".join(tiers.values()), [
                _Piece(kinds.get(one.entity_type, "advice"), one.id, one.project, len(tiers[one.tier]))
                for one in reply.matches
            ]
        case Brief():
            return reply.text, list(_of_brief(reply))
        case Check():
            return reply.text, [_Piece(STOP, one.id, one.project, 1) for one in reply.matches]
    return "", []


def _of_brief(brief: Brief) -> Iterator[_Piece]:
    for entry in (one for part in get_args(BriefPart) for one in getattr(brief, part)):
        yield _Piece("brief", entry.id, None, len(entry.title + entry.content))
    for work in (one for one in brief.earlier_work if one.is_close):
        yield _Piece("work", work.id, None, len(work.request + work.conclusion))
    if files := [one for one in brief.files if one.is_likely]:
        yield _Piece("files", None, files[0].project, sum(len(one.path) for one in files))
    if commands := [one for one in brief.commands if one.is_told]:
        yield _Piece("command", None, commands[0].project, sum(len(one.command) for one in commands))
