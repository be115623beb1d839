"""What a person sees of guards before deciding. Each answer reads many runs, so it is kept until a run changes."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from hardwon.guards import Terms
from hardwon.model.access import Caller
from hardwon.model.guards import GuardProposal, PastCommand, PastStops
from hardwon.service.access import read_scope
from hardwon.service.guards.past import past_commands, stopped_by
from hardwon.service.guards.proposals import recurring, undecided
from hardwon.service.guards.use_cases import enforced_in
from hardwon.service.stamped import Stamped
from hardwon.store import catalogue
from hardwon.store.database import Database

_STOPS_SHOWN = 20


class GuardPreviews:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept = Stamped()

    def from_fixes(self, caller: Caller, project: str | None) -> list[GuardProposal]:
        scope = read_scope(caller, project)
        with self._database.read() as connection:
            stamp = catalogue.learning_stamp(connection, scope), catalogue.fixes_stamp(connection, scope.tenant)
            found = self._kept.fresh(scope, stamp, lambda: list(recurring(connection, scope)))
            return list(undecided(connection, scope, found, enforced_in(connection, scope))) if found else []

    def past_stops(self, caller: Caller, guards: Iterable[tuple[str, Terms]]) -> dict[tuple[str, Terms], PastStops]:
        """For each project and guard that stops commands."""
        found = {}
        with self._database.read() as connection:
            past, stamp = (cache(partial(read, connection)) for read in (past_commands, catalogue.learning_stamp))
            for project, terms in (one for one in guards if one[1].never or one[1].before):
                scope = read_scope(caller, project)
                found[project, terms] = self._kept.fresh(
                    (scope, terms), stamp(scope), partial(_stops, terms, partial(past, scope))
                )
        return found


def _stops(terms: Terms, read_past: Callable[[], Any]) -> PastStops:
    commands: list[PastCommand] = read_past()
    stopped = stopped_by(terms, commands)
    return PastStops(commands=len(commands), count=len(stopped), stopped=stopped[:_STOPS_SHOWN])
