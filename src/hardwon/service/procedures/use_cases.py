"""Write, list and link procedures, also under the name of skills."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import get_args

import sqlalchemy as sa

from hardwon.model.access import Caller, Scope
from hardwon.model.entities import EVIDENCE_TYPES
from hardwon.model.fields import Listing, Named
from hardwon.model.items import Execution, ExecutionPage, LinkPage, PartsOf
from hardwon.model.problems import InvalidInputError, NotFoundError, StaleError
from hardwon.model.procedures import (
    SKILL_TYPES,
    NewLink,
    NewProcedure,
    Procedure,
    ProcedureFilter,
    ProcedurePage,
    ProcedureRevision,
    ProcedureType,
    Skill,
    SkillNamed,
    SkillPage,
    SkillSummary,
    WrittenSkill,
)
from hardwon.model.search import Query
from hardwon.service.access import must_contribute, must_curate, reach_entity, reach_skill, read_scope, write_project
from hardwon.service.asking.search import Search
from hardwon.service.cursors import paged
from hardwon.service.gate import admit
from hardwon.service.index.vectors import Vectors
from hardwon.service.procedures.kind import ProcedureKind
from hardwon.service.procedures.names import rename
from hardwon.service.procedures.texts import written_over
from hardwon.service.procedures.views import awaiting_upgrade, procedure_at
from hardwon.service.procedures.writing import write_procedure, write_skill
from hardwon.service.retries import write_once
from hardwon.service.turns import writing_item
from hardwon.store import entities, links, outcomes, procedures, tasks, versions
from hardwon.store.database import Database
from hardwon.store.versions import StoredVersion

_SEARCHED = 200


class Procedures:
    def __init__(self, database: Database, kind: ProcedureKind, vectors: Vectors, search: Search) -> None:
        self._database = database
        self._kind = kind
        self._vectors = vectors
        self._search = search

    def create(self, caller: Caller, sent: NewProcedure) -> Procedure:
        """Store a procedure. From a contribute-only key it is a proposal."""
        project, new = write_project(caller, sent.project), admit(sent)
        with self._database.write(caller.tenant, project, new.id) as connection:
            write = partial(write_procedure, connection, self._kind, caller, project, new, verified=True)
            pk = write_once(connection, caller.tenant, project, new.id, new, write)
            procedure = procedure_at(connection, pk)
        self._vectors.embed([pk])
        return procedure

    def revise(self, caller: Caller, sent: ProcedureRevision) -> Procedure:
        """Replace a procedure's text, as a new version. A stale `If-Match` gets 412."""
        must_curate(caller)
        new = admit(sent)
        with writing_item(self._database, caller, new.id) as connection:
            pk = reach_procedure(connection, caller, new.id)
            old = procedure_at(connection, pk)
            if not _matches(new.if_match, old.version):
                raise StaleError(f"the procedure is at version {old.version} now: read it again, and repeat your edit")
            text = new.text_alone().model_copy(update={} if "type" in new.model_fields_set else {"type": old.type})
            if new.name:
                rename(connection, Scope(caller.tenant, (old.project,)), pk, new.name)
            name = None if new.name == old.name else new.name
            left_out = set(new.parts()) - new.model_fields_set - {"type"}
            if (written := written_over(versions.of(connection, pk), old.text_alone(), text, left_out)) or name:
                version = StoredVersion(datetime.now(UTC), old.status, procedure=written, name=name)
                self._kind.revise(connection, pk, version)
            entities.flag(connection, [pk], None)
            procedure = procedure_at(connection, pk)
        self._vectors.embed([pk])
        return procedure

    def get(self, caller: Caller, named: Named) -> Procedure:
        """One procedure. Its `ETag` is its version."""
        with self._database.read() as connection:
            return procedure_at(connection, reach_procedure(connection, caller, named.id))

    def list(self, caller: Caller, wanted: ProcedureFilter) -> ProcedurePage:
        """Procedures, the best proved first, or by their likeness to `query`."""
        scope, types = read_scope(caller, wanted.project), [wanted.type] if wanted.type else get_args(ProcedureType)
        matching = self._matching(caller, wanted, types) if wanted.query else []
        with self._database.read() as connection:
            found, marks = paged(
                wanted,
                lambda offset, limit: (
                    matching[offset : offset + limit]
                    if wanted.query
                    else procedures.listed(connection, scope, types, [wanted.status], offset, limit)
                ),
            )
            doubted = awaiting_upgrade(connection, [one.pk for one in found])
        page = [
            one.procedure.model_copy(update={"awaits_upgrade": one.pk in doubted}) for one in found if one.procedure
        ]
        return ProcedurePage(procedures=page, **marks)

    def executions(self, caller: Caller, wanted: PartsOf) -> ExecutionPage:
        """Its reported outcomes and the runs that did its task, newest first."""
        with self._database.read() as connection:
            pk = reach_procedure(connection, caller, wanted.id)
            found, marks = paged(wanted, lambda offset, limit: _executions(connection, pk, offset + limit)[offset:])
        return ExecutionPage(executions=found, **marks)

    def link(self, caller: Caller, new: NewLink) -> LinkPage:
        """Relate a procedure to another memory of its project."""
        must_contribute(caller)
        with writing_item(self._database, caller, new.id) as connection:
            pk = reach_procedure(connection, caller, new.id)
            other = reach_entity(connection, caller, new.memory_id, field="memory_id")
            is_memory = other.entity.entity_type not in EVIDENCE_TYPES and other.pk != pk
            project = procedure_at(connection, pk).project
            if not is_memory or other.entity.project != project:
                raise InvalidInputError(
                    f"memory_id: {new.memory_id!r} is a {other.entity.entity_type} in {other.entity.project!r}. "
                    f"Name another memory of the procedure's project, {project!r}"
                )
            links.add(connection, pk, "related", [other.pk])
        return self.links(caller, PartsOf(id=new.id))

    def unlink(self, caller: Caller, link: NewLink) -> None:
        must_curate(caller)
        with writing_item(self._database, caller, link.id) as connection:
            pk, other = (
                reach_procedure(connection, caller, link.id),
                reach_entity(connection, caller, link.memory_id).pk,
            )
            links.remove(connection, pk, "related", other)
            links.remove(connection, other, "related", pk)

    def links(self, caller: Caller, wanted: PartsOf) -> LinkPage:
        """The memories that a procedure is linked to, but for retired ones."""
        with self._database.read() as connection:
            related = entities.get(
                connection, links.related(connection, reach_procedure(connection, caller, wanted.id))
            )
        current = [one.entity for one in related.values() if one.entity.status != "retired"]
        found, marks = paged(wanted, lambda offset, limit: current[offset : offset + limit])
        return LinkPage(links=found, **marks)

    def write_skill(self, caller: Caller, sent: WrittenSkill) -> Procedure:
        """Store a skill under its name, as a new version if the project has one of that name."""
        scope, skill = Scope(caller.tenant, (write_project(caller, sent.project),)), admit(sent)
        with self._database.write(caller.tenant, *scope.projects or ()) as connection:
            pk = write_skill(connection, self._kind, scope, skill, is_trusted=caller.rights == "full")
            procedure = procedure_at(connection, pk)
        self._vectors.embed([pk])
        return procedure

    def skills(self, caller: Caller, wanted: Listing) -> SkillPage:
        """The active procedures of type `skill` or `workflow`, the best proved first."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            found, marks = paged(wanted, partial(procedures.listed, connection, scope, SKILL_TYPES, ["active"]))
        whole = (Skill.of(one.procedure, one.invocations) for one in found if one.procedure)
        return SkillPage(skills=[SkillSummary.model_validate(dict(skill)) for skill in whole], **marks)

    def skill(self, caller: Caller, named: SkillNamed) -> Skill:
        """One skill, with its steps."""
        with self._database.read() as connection:
            found = reach_skill(connection, caller, named.name, named.project)
            return Skill.of(procedure_at(connection, found.pk), found.invocations)

    def _matching(
        self, caller: Caller, wanted: ProcedureFilter, types: Collection[ProcedureType]
    ) -> Sequence[procedures.StoredProcedure]:
        query = Query(**wanted.model_dump(include={"query", "project", "status"}), entity_type="procedure")
        pks = self._search.best_keys(caller, query, _SEARCHED)
        with self._database.read() as connection:
            found = procedures.get(connection, pks)
        return [one for pk in pks if (one := found.get(pk)) and one.procedure and one.procedure.type in types]


def reach_procedure(connection: sa.Connection, caller: Caller, id: str) -> int:
    found = reach_entity(connection, caller, id)
    if found.entity.entity_type != "procedure":
        raise NotFoundError(f"{id!r} is no procedure: read it at /memory/items")
    return found.pk


def _matches(if_match: str | None, version: int) -> bool:
    tags = [tag.strip().removeprefix("W/").strip('"') for tag in (if_match or "*").split(",")]
    return "*" in tags or str(version) in tags


def _executions(connection: sa.Connection, pk: int, limit: int) -> list[Execution]:
    reported = [Execution.model_validate(dict(one)) for one in outcomes.latest(connection, pk, limit)]
    runs = [
        Execution(success=one.task.succeeded, timestamp=one.task.at, ingest_id=one.origin.ingest_id)
        for one in tasks.latest(connection, pk, limit)
    ]
    return sorted([*reported, *runs], key=lambda one: one.timestamp, reverse=True)[:limit]
