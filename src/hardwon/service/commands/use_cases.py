"""Keep how each run fared with the project's commands, and choose among them when asked."""

import threading
from collections.abc import Callable, Hashable, Sequence
from typing import get_args

import sqlalchemy as sa
from cachetools import LRUCache

from hardwon.learn.trust import lineage_of
from hardwon.model.access import Caller, Scope
from hardwon.model.commands import CommandFilter, CommandList, ProjectCommand, Purpose
from hardwon.service.access import read_scope
from hardwon.service.kinds import Reading
from hardwon.store import commands
from hardwon.store.database import Database
from hardwon.work.command_choice import USES_WEIGHED, choose
from hardwon.work.command_uses import UseReader

_PROJECTS_KEPT = 256


class Commands:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._briefed = LRUCache[Hashable, list[ProjectCommand]](_PROJECTS_KEPT)
        self._lock = threading.Lock()

    def learn(self, reading: Reading) -> Callable[[sa.Connection], set[int]]:
        uses = reading.bookmarks.of(UseReader).read(reading.records, reading.steps)
        lineage = lineage_of(reading.run.run_id, reading.records)

        def keep(connection: sa.Connection) -> set[int]:
            commands.replace(connection, reading.run, lineage, uses)
            return set()

        return keep

    def list(self, caller: Caller, wanted: CommandFilter) -> CommandList:
        """The project's ways to set up, test, lint, format and build, from what passed in its runs."""
        scope, purposes = read_scope(caller, wanted.project), [wanted.purpose] if wanted.purpose else get_args(Purpose)
        with self._database.read() as connection:
            projects = commands.projects(connection, scope)
            found = [one for project in projects for one in _chosen(connection, scope.tenant, project, purposes)]
        return CommandList(commands=found)

    def for_brief(self, scope: Scope) -> Sequence[ProjectCommand]:
        """None when several projects could be meant: one's commands are wrong in another."""
        with self._database.read() as connection:
            if len(projects := commands.projects(connection, scope)) != 1:
                return []
            # Choosing is a fifth of a brief's time, and gives the same until a run is learned or erased.
            key = scope.tenant, projects[0], commands.stamp(connection, scope.tenant, projects[0])
            with self._lock:
                chosen = self._briefed.get(key)
            if chosen is None:
                chosen = _chosen(connection, scope.tenant, projects[0], get_args(Purpose))
        with self._lock:
            self._briefed[key] = chosen
        return chosen


def _chosen(connection: sa.Connection, tenant: str, project: str, purposes: Sequence[Purpose]) -> list[ProjectCommand]:
    uses = (commands.latest(connection, tenant, project, purpose, USES_WEIGHED) for purpose in purposes)
    return [command for of_purpose in uses for command in choose(of_purpose)]
