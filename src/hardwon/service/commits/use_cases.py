"""Keep commits as earlier work. They may come in any order, and any number of times."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.model.access import Caller, Scope
from hardwon.model.commits import Commit, CommitBatch, CommitReceipt, CommitsNamed, Move, NewCommits
from hardwon.model.work import Account
from hardwon.service.access import write_project
from hardwon.service.gate import admit
from hardwon.service.index.vectors import Vectors
from hardwon.service.work.kind import WorkKind
from hardwon.store import commits, renames, work
from hardwon.store.database import Database
from hardwon.work.commits import account_of, key_of, reverted

_MAX_PATH_BYTES = 1000
"""A path must fit in one of PostgreSQL's index entries."""
_ENTRIES_AT_ONCE = 1000


class Commits:
    def __init__(self, database: Database, kind: WorkKind, vectors: Vectors) -> None:
        self._database = database
        self._kind = kind
        self._vectors = vectors

    def new(self, caller: Caller, named: CommitsNamed) -> NewCommits:
        """Those of these commits that the project has never been sent."""
        project = write_project(caller, named.project)
        with self._database.read() as connection:
            held = commits.held(connection, caller.tenant, project, named.hashes)
        return NewCommits(hashes=[one for one in named.hashes if one not in held])

    def put(self, caller: Caller, sent: CommitBatch) -> CommitReceipt:
        """Keep commits as earlier work. One that was sent before changes nothing."""
        project, batch = write_project(caller, sent.project), admit(sent)
        by_hash = {one.hash: _storable(one) for one in batch.commits}
        with self._database.write(caller.tenant, project) as connection:
            held = commits.held(connection, caller.tenant, project, by_hash)
            history = _History(connection, caller.tenant, project, self._kind)
            receipt = history.add([one for one in by_hash.values() if one.hash not in held])
        self._vectors.embed(sorted(history.changed), seconds=120)
        return receipt


class _History:
    def __init__(self, connection: sa.Connection, tenant: str, project: str, kind: WorkKind) -> None:
        self._connection, self._kind = connection, kind
        self._tenant, self._project = tenant, project
        self._place = connection, tenant, project
        self.changed: set[int] = set()

    def add(self, new: Sequence[Commit]) -> CommitReceipt:
        telling = [one for one in new if one.subject.strip() and one.files]
        keys = self._keys(telling)
        told = {keys[one.hash]: account_of(one) for one in reversed(telling)}
        held = self._accounts(list(told))
        if new:
            self._follow_renames(new)
            were_reverted = reverted(commits.reversals(*self._place))
            commits.add(*self._place, new, keys)
            self._keep(told, were_reverted)
        erased = sum(held.get(key, True) is None for key in keys.values())
        added = len(told) - len(held)
        return CommitReceipt(project=self._project, added=added, replaced=len(keys) - added - erased, erased=erased)

    def _keys(self, telling: Sequence[Commit]) -> dict[str, str]:
        """A script can give two commits one subject in one second. Their files tell them apart."""
        keys = {one.hash: key_of(one) for one in telling}
        files = {key: set(account.files) for key, account in self._accounts(list(keys.values())).items() if account}
        for one in telling:
            if files.setdefault(keys[one.hash], set(one.files)).isdisjoint(one.files):
                keys[one.hash] = key_of(one, with_files=True)
        return keys

    def _follow_renames(self, new: Sequence[Commit]) -> None:
        moves = [
            Move(rename.old, rename.new, one.timestamp, max(rename.until or one.timestamp, one.timestamp))
            for one in new
            for rename in one.renames
        ]
        renames.add(*self._place, moves)
        outdated = sorted(renames.work_naming(*self._place, {move.old for move in moves}))
        for start in range(0, len(outdated), _ENTRIES_AT_ONCE):
            self._kind.settle_all(self._connection, outdated[start : start + _ENTRIES_AT_ONCE])

    def _keep(self, told: Mapping[str, Account], were_reverted: set[str]) -> None:
        """With the earlier commits that these revert, or bring back."""
        undone = reverted(commits.reversals(*self._place))
        earlier = {key: one for key, one in self._accounts(list(undone ^ were_reverted)).items() if one}
        stated = {
            key: one.model_copy(update={"state": "reverted" if key in undone else "done"})
            for key, one in (earlier | dict(told)).items()
        }
        self.changed |= self._kind.keep(*self._place, stated)

    def _accounts(self, keys: Sequence[str]) -> dict[str, Account | None]:
        """None for one that was erased."""
        found = work.with_keys(self._connection, Scope(self._tenant, (self._project,)), keys)
        return {one.key: one.account for one in found}


def _storable(commit: Commit) -> Commit:
    """Work that is dated in the future would be the latest until then."""

    def fits(*paths: str) -> bool:
        return all(0 < len(path.encode()) <= _MAX_PATH_BYTES for path in paths)

    files, moved = list(filter(fits, commit.files)), [one for one in commit.renames if fits(one.old, one.new)]
    timestamp = min(commit.timestamp, datetime.now(UTC))
    return commit.model_copy(update={"timestamp": timestamp, "files": files, "renames": moved})
