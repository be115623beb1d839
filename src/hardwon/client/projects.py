"""The calls on a project's commands and on its repository's history."""

from collections.abc import Mapping, Sequence

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.commands import CommandList
from hardwon.model.commits import Commit, CommitReceipt


class ProjectCalls(Connection):
    def commands(self, purpose: str | None = None, *, project: str | None = None) -> CommandList:
        """The project's ways to `setup`, `test`, `lint`, `format` and `build`, from what passed in its runs."""
        return self._call(op.LIST_COMMANDS, project, purpose=purpose)

    def new_commits(self, hashes: Sequence[str], *, project: str | None = None) -> list[str]:
        """Those of these commits that the project has never been sent."""
        return self._call(op.FIND_NEW_COMMITS, project, hashes=list(hashes)).hashes

    def put_commits(
        self, commits: Sequence[Commit | Mapping[str, object]], *, project: str | None = None
    ) -> CommitReceipt:
        """Keep commits as earlier work. One that was sent before changes nothing."""
        return self._call(op.PUT_COMMITS, project, commits=list(commits))
