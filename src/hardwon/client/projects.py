"""The calls on projects as wholes, on their commands and on their repositories' history."""

from collections.abc import Mapping, Sequence

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.commands import CommandList
from hardwon.model.commits import Commit, CommitReceipt
from hardwon.model.projects import MovedProject, ProjectList


class ProjectCalls(Connection):
    def projects(self) -> ProjectList:
        """The projects, with what each holds."""
        return self._call(op.LIST_PROJECTS)

    def rename_project(self, old: str, new: str) -> MovedProject:
        """Give a project a name that no other has. The old one goes on leading to it."""
        return self._call(op.RENAME_PROJECT, old=old, new=new)

    def join_projects(self, old: str, new: str) -> MovedProject:
        """Move all that the project `old` holds into the project `new`. What both hold becomes one."""
        return self._call(op.JOIN_PROJECTS, old=old, new=new)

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
