"""What a caller may read and change."""

import sqlalchemy as sa

from hardwon.model.access import DEFAULT_PROJECT, Caller, Scope
from hardwon.model.problems import ConflictError, ForbiddenError, NotFoundError
from hardwon.redaction import redact
from hardwon.store import entities, ingests, procedures


def may_read(caller: Caller, project: str | None) -> bool:
    return caller.projects is None or project in caller.projects


def read_scope(caller: Caller, project: str | None) -> Scope:
    if project is None:
        return Scope(caller.tenant, caller.projects)
    if not may_read(caller, project):
        raise ForbiddenError(
            f"this key is for the projects {', '.join(caller.projects or ())}: name one of them in `project`"
        )
    return Scope(caller.tenant, (project,))


def write_project(caller: Caller, project: str | None) -> str:
    must_contribute(caller)
    project = project or (caller.projects[0] if caller.projects and len(caller.projects) == 1 else DEFAULT_PROJECT)
    read_scope(caller, project)
    return project


def must_contribute(caller: Caller) -> None:
    if caller.rights == "read":
        raise ForbiddenError("this key is read-only: use one that may write")


def must_curate(caller: Caller) -> None:
    must_contribute(caller)
    if caller.rights != "full":
        raise ForbiddenError("this key is contribute-only: approving, editing and erasing need one with full rights")


def reach_entity(connection: sa.Connection, caller: Caller, id: str, field: str = "") -> entities.StoredEntity:
    found = entities.find(connection, caller.tenant, id)
    if found is None:
        raise NotFoundError(
            f"{field and f'{field}: '}nothing has the id {redact(id)!r}: take one from a list or a search"
        )
    read_scope(caller, found.entity.project)
    return found


def reach_ingest(
    connection: sa.Connection, caller: Caller, ingest_id: str, project: str | None
) -> ingests.StoredIngest:
    found = ingests.named(connection, read_scope(caller, project), ingest_id)
    if not found:
        where = f" in project {redact(project)!r}" if project else ""
        raise NotFoundError(f"no ingest{where} has the id {redact(ingest_id)!r}: take it from the ingest's reply")
    if len(found) > 1:
        projects = ", ".join(sorted(ingest.project for ingest in found))
        raise ConflictError(f"ingest {ingest_id!r} is in several projects ({projects}): name one in `project`")
    return found[0]


def reach_skill(
    connection: sa.Connection, caller: Caller, name: str, project: str | None
) -> procedures.StoredProcedure:
    found = procedures.named(connection, read_scope(caller, project), name)
    if not found:
        raise NotFoundError(f"no skill is named {redact(name)!r}: take a name from the list of skills")
    if len(found) > 1:
        projects = ", ".join(sorted(one.procedure.project for one in found if one.procedure))
        raise ConflictError(f"skill {name!r} is in several projects ({projects}): name one in `project`")
    return found[0]
