"""Keep how each run fared with the project's commands, and choose among them when asked."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

import sqlalchemy as sa

from hardwon.learn.trust import lineage_of
from hardwon.model.access import Caller, Scope
from hardwon.model.commands import CommandFilter, CommandList, ProjectCommand, Purpose
from hardwon.service.access import read_scope
from hardwon.service.kinds import Reading
from hardwon.service.stamped import Stamped
from hardwon.store import catalogue, commands
from hardwon.store.database import Database
from hardwon.work.command_choice import USES_WEIGHED, choose
from hardwon.work.command_uses import UseReader


class Commands:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._briefed = Stamped()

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
            own = Scope(scope.tenant, (projects[0],))
            choose_all = partial(_chosen, connection, scope.tenant, projects[0], get_args(Purpose))
            return self._briefed.fresh(own, catalogue.learning_stamp(connection, own), choose_all)


def _chosen(connection: sa.Connection, tenant: str, project: str, purposes: Sequence[Purpose]) -> list[ProjectCommand]:
    uses = (commands.latest(connection, tenant, project, purpose, USES_WEIGHED) for purpose in purposes)
    return [command for of_purpose in uses for command in choose(of_purpose)]
