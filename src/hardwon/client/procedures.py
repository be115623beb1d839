"""The calls on procedures and skills."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.entities import Status
from hardwon.model.items import ExecutionPage, LinkPage
from hardwon.model.procedures import Procedure, ProcedurePage, ProcedureStep, ProcedureType, Skill, SkillPage


class ProcedureParts(TypedDict, total=False):
    type: ProcedureType
    steps: Sequence[str | ProcedureStep | Mapping[str, Any]]
    trigger: str | None
    outcome: str | None
    skills_required: Sequence[str]
    examples: Sequence[str]
    prerequisites: Sequence[str]
    precautions: Sequence[str]
    instructions: str | None
    metadata: Mapping[str, str]


class ProcedureCalls(Connection):
    def skills(self, *, project: str | None = None, limit: int = 100, cursor: str | None = None) -> SkillPage:
        """The active procedures of type `skill` or `workflow`, the best proved first."""
        return self._call(op.LIST_SKILLS, project, limit=limit, cursor=cursor)

    def skill(self, name: str, *, project: str | None = None) -> Skill:
        """One skill, with its steps."""
        return self._call(op.GET_SKILL, project, name=name)

    def put_skill(
        self, name: str, goal: str, *, project: str | None = None, **parts: Unpack[ProcedureParts]
    ) -> Procedure:
        """Store a skill under its name, as a new version if the project has one of that name."""
        return self._call(op.WRITE_SKILL, project, name=name, goal=goal, **parts)

    def procedures(
        self,
        query: str | None = None,
        *,
        project: str | None = None,
        type: ProcedureType | None = None,
        status: Status = "active",
        limit: int = 20,
        cursor: str | None = None,
    ) -> ProcedurePage:
        """Procedures, the best proved first, or by their likeness to `query`."""
        return self._call(
            op.LIST_PROCEDURES, project, query=query, type=type, status=status, limit=limit, cursor=cursor
        )

    def procedure(self, id: str) -> Procedure:
        """One procedure. `get` adds its versions and evidence."""
        return self._call(op.GET_PROCEDURE, id=id)

    def add_procedure(
        self,
        goal: str,
        *,
        id: str | None = None,
        name: str | None = None,
        project: str | None = None,
        **parts: Unpack[ProcedureParts],
    ) -> Procedure:
        """Store a procedure that a person wrote."""
        return self._call(op.CREATE_PROCEDURE, project, id=id, name=name, goal=goal, **parts)

    def revise_procedure(
        self,
        id: str,
        goal: str,
        *,
        version: int | None = None,
        name: str | None = None,
        **parts: Unpack[ProcedureParts],
    ) -> Procedure:
        """Replace its whole text. With the `version` that was edited, someone else's edit is a `StaleError`."""
        if_match = None if version is None else str(version)
        return self._call(op.REVISE_PROCEDURE, id=id, name=name, goal=goal, if_match=if_match, **parts)

    def executions(self, id: str, *, limit: int = 100, cursor: str | None = None) -> ExecutionPage:
        """A procedure's outcomes and the runs that did its task, newest first. `outcome` adds one."""
        return self._call(op.LIST_EXECUTIONS, id=id, limit=limit, cursor=cursor)

    def link(self, id: str, memory_id: str) -> LinkPage:
        """Relate a procedure to another memory of its project."""
        return self._call(op.ADD_LINK, id=id, memory_id=memory_id)
