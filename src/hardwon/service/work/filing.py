"""Decide which entry each account belongs to. A fork's copy of a task and the commits of a task share its entry."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.entities import Entity
from hardwon.model.work import Account
from hardwon.store import entities, work
from hardwon.store.work import StoredAccount
from hardwon.work.telling import COMMIT_DIGITS


class Filing:
    def __init__(self, connection: sa.Connection, tenant: str, project: str) -> None:
        self._connection = connection
        self._tenant, self._project, self._scope = tenant, project, Scope(tenant, (project,))
        self.changed: set[int] = set()
        """The entries that must be settled."""

    def replace_run(self, run_pk: int, told: Mapping[str, Account], closed: Collection[str]) -> None:
        """The accounts with the keys in `closed` stay as they are."""
        held = work.of_run(self._connection, run_pk, but=closed)
        self._replace(run_pk, [one for one in held if one.account or one.key not in told], told, held)

    def add(self, told: Mapping[str, Account]) -> None:
        """Those that no run tells. Each replaces the one that has its key."""
        held = work.with_keys(self._connection, self._scope, told)
        self._replace(None, [one for one in held if one.account], told, held)

    def _replace(
        self,
        run_pk: int | None,
        replaceable: Collection[StoredAccount],
        told: Mapping[str, Account],
        held: Collection[StoredAccount],
    ) -> None:
        outdated = [one for one in replaceable if not one.account or one.account != told.get(one.key)]
        settled = {one.key for one in held} - {one.key for one in outdated}
        new = {key: account for key, account in told.items() if key not in settled}
        if not outdated and not new:
            return
        entries = {one.key: one.work_pk for one in work.with_keys(self._connection, self._scope, new)}
        if run_pk is None:
            tasks = self._tasks_with([commit for account in new.values() for commit in account.commits])
            entries |= {key: tasks[name] for key, account in new.items() if (name := _name(account)) in tasks}
        else:
            # A task keeps its entry when its request reads otherwise, as after redacting again.
            begun = {one.account.positions[0]: one.work_pk for one in outdated if one.account and one.key not in told}
            entries = {key: begun[at] for key, one in new.items() if (at := one.positions[0]) in begun} | entries
        entries |= {key: self._new_entry(account) for key, account in new.items() if key not in entries}
        work.delete_accounts(self._connection, [one.pk for one in outdated])
        rows = [(key, entries[key], account if entries[key] else None) for key, account in new.items()]
        work.add_accounts(self._connection, self._tenant, self._project, run_pk, rows)
        self.changed.update(filter(None, [*entries.values(), *(one.work_pk for one in outdated)]))
        if run_pk is not None:
            accounts = [*new.values(), *(one.account for one in outdated if one.account)]
            self.follow_tasks([commit for account in accounts for commit in account.commits])

    def follow_tasks(self, commits: Collection[str]) -> None:
        """A commit joins the task that made it, and has an entry of its own again once no run tells of that."""
        tasks = self._tasks_with(commits)
        for one in work.naming(self._connection, self._scope, commits):
            if one.run_pk or not one.account or not one.work_pk or tasks.get(_name(one.account)) == one.work_pk:
                continue
            entry = tasks.get(_name(one.account)) or self._new_entry(one.account)
            if entry in tasks.values() and one.work_pk not in self.changed and self._is_alone(one):
                old = entities.get(self._connection, [one.work_pk])[one.work_pk]
                entities.add_alias(self._connection, self._tenant, old.entity.id, entry)
            work.move_account(self._connection, one.pk, entry)
            self.changed |= {one.work_pk, entry}

    def _is_alone(self, one: StoredAccount) -> bool:
        return work.of_works(self._connection, [one.work_pk or 0]) == [one]

    def _tasks_with(self, commits: Collection[str]) -> dict[str, int]:
        """The entry of the first task that names each commit."""
        return {
            commit[:COMMIT_DIGITS]: one.work_pk
            for one in reversed(work.naming(self._connection, self._scope, commits))
            if one.run_pk and one.work_pk and one.account
            for commit in one.account.commits
        }

    def _new_entry(self, account: Account) -> int:
        blank = Entity(
            id=entities.new_id("work"),
            entity_type="work",
            title="",
            content="",
            project=self._project,
            timestamp=account.timestamp,
        )
        return entities.add(self._connection, self._tenant, blank)


def _name(of_commit: Account) -> str:
    return "".join(of_commit.commits[:1])[:COMMIT_DIGITS]
