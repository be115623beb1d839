"""List projects, and give one another's name. A former name goes on leading to its project."""

from typing import TypeVar

import sqlalchemy as sa

from hardwon.model.access import DEFAULT_PROJECT, Caller, Scope
from hardwon.model.fields import Nothing, Request
from hardwon.model.problems import ConflictError, InvalidInputError, NotFoundError
from hardwon.model.projects import MovedProject, Project, ProjectList, ProjectMove
from hardwon.redaction import redact
from hardwon.service.access import must_curate, read_scope
from hardwon.service.evidence.learning import Learner
from hardwon.service.gate import admit
from hardwon.service.kinds import Kinds
from hardwon.service.projects.joining import Joining
from hardwon.service.work.kind import WorkKind
from hardwon.store import entities, former_names, keys, projects, stale
from hardwon.store.database import Database
from hardwon.store.projects import Move

R = TypeVar("R", bound=Request)


class Projects:
    def __init__(self, database: Database, kinds: Kinds, work: WorkKind, learner: Learner) -> None:
        self._database = database
        self._kinds, self._work = kinds, work
        self._learner = learner

    def as_named_now(self, caller: Caller, sent: R) -> R:
        """Clones, settings and spools elsewhere go on using the name that they know."""
        if not (name := getattr(sent, "project", None)):
            return sent
        with self._database.read() as connection:
            current = former_names.current(connection, caller.tenant, name)
        return sent if current == name else sent.model_copy(update={"project": current})

    def list(self, caller: Caller, _: Nothing) -> ProjectList:
        """The projects that the caller may read, with what each holds."""
        with self._database.read() as connection:
            found = _described(connection, read_scope(caller, None))
        return ProjectList(projects=[found[name] for name in sorted(found)], count=len(found))

    def rename(self, caller: Caller, sent: ProjectMove) -> MovedProject:
        """Give a project a name that no other has. Its old name goes on leading to it."""
        return self._move(caller, sent, joins=False)

    def join(self, caller: Caller, sent: ProjectMove) -> MovedProject:
        """Move all that the project `old` holds into the project `new`. What both hold becomes one."""
        return self._move(caller, sent, joins=True)

    def _move(self, caller: Caller, sent: ProjectMove, *, joins: bool) -> MovedProject:
        must_curate(caller)
        if admit(sent) != sent:
            raise InvalidInputError("a project's name must not look like a secret: choose another")
        with self._database.write(caller.tenant) as connection:
            move = _checked(connection, caller, sent, joins=joins)
            joining = Joining(connection, self._database.index, self._kinds, self._work, move)
            joining.run()
            former_names.remove(connection, move.tenant, move.new)
            if move.old != DEFAULT_PROJECT:  # it stays the place of writes that name none
                former_names.add(connection, move.tenant, move.old, move.new)
            moved_keys = keys.move(connection, move.tenant, move.old, move.new)
            stale.add(connection, "run", move.tenant, joining.merged_runs)
        for run_pk in joining.merged_runs:
            self._learner.learn(run_pk)
            with self._database.write(caller.tenant) as connection:
                stale.remove(connection, "run", [run_pk])
        with self._database.read() as connection:
            described = _described(connection, Scope(move.tenant, (move.new,)))
        empty = Project(name=move.new, runs=0, items={}, last_at=None, former_names=[])
        return MovedProject(project=described.get(move.new, empty), merged=joining.merged, keys=moved_keys)


def _checked(connection: sa.Connection, caller: Caller, sent: ProjectMove, *, joins: bool) -> Move:
    leads_to = former_names.current(connection, caller.tenant, sent.new)
    move = Move(caller.tenant, sent.old, sent.new if leads_to == sent.old else leads_to)
    old, new = read_scope(caller, move.old), read_scope(caller, move.new)
    if move.old == move.new:
        raise InvalidInputError("`old` and `new` are the same name")
    if not projects.exists(connection, old):
        now = former_names.current(connection, caller.tenant, move.old)
        hint = f"it is {now!r} now" if now != move.old else "`mem projects` lists them"
        raise NotFoundError(f"no project is named {redact(move.old)!r}: {hint}")
    if joins and not projects.exists(connection, new):
        raise NotFoundError(f"no project is named {move.new!r}: check the spelling, or rename {move.old!r} to it")
    if not joins and projects.exists(connection, new):
        raise ConflictError(f"the project {move.new!r} has or had this name: choose another, or join the two")
    return move


def _described(connection: sa.Connection, scope: Scope) -> dict[str, Project]:
    census, former = sorted(entities.census(connection, scope)), former_names.listed(connection, scope)
    runs, newest = projects.count_runs(connection, scope), projects.newest(connection, scope)
    found = {
        name: Project(name=name, runs=runs.get(name, 0), items={}, last_at=newest.get(name), former_names=[])
        for name in {*newest, *(project for _, project in former)}
    }
    for project, entity_type, count in census:
        found[project].items[entity_type] = count
    for name, project in former:
        found[project].former_names.append(name)
    return found
