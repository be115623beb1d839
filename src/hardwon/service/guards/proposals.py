"""Propose a guard where conversations keep correcting a command in one way.

A proposal is worked out when it is asked for and never stored, so it goes with its evidence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

import sqlalchemy as sa

from hardwon.guards import Terms, correction_of, passed_in, stop_of
from hardwon.learn.trust import RECURRING, independent
from hardwon.learn.words import digest
from hardwon.model.access import Scope
from hardwon.model.fixes import Origin
from hardwon.model.guards import Guard, GuardMatch, GuardProposal, PastCommand
from hardwon.service.guards.past import past_commands, stopped_by
from hardwon.store import entities, former_names, guards

_OCCURRENCES_LOOKED_AT = 2000


def from_fixes(connection: sa.Connection, scope: Scope, enforced: Sequence[GuardMatch]) -> Iterator[GuardProposal]:
    return undecided(connection, scope, recurring(connection, scope), enforced)


def undecided(
    connection: sa.Connection, scope: Scope, found: Iterable[GuardProposal], enforced: Sequence[GuardMatch]
) -> Iterator[GuardProposal]:
    for one in found:
        guards_here = (guard.guard.terms for guard in enforced if guard.project == one.project)
        is_guarded = any(stop_of(terms, one.guard.never or "") for terms in guards_here)
        ids = (_id_of(name, one.guard.terms) for name in former_names.all_of(connection, scope.tenant, one.project))
        is_decided = any(entities.find(connection, scope.tenant, id) for id in ids)
        if not (is_guarded or is_decided):
            yield one


def recurring(connection: sa.Connection, scope: Scope) -> Iterator[GuardProposal]:
    past_of = cache(partial(_past_of, connection, scope.tenant))
    for (project, terms), seen in _corrections(connection, scope).items():
        conversations = len(independent(origin for _, origin in seen))
        if conversations < RECURRING or _has_worked(terms, past_of(project)):
            continue
        yield GuardProposal(
            id=_id_of(project, terms),
            project=project,
            title=f"Run `{terms.instead}`, not `{terms.never}`",
            content=f"Run `{terms.instead}`, not `{terms.never}`, which fails in this project.",
            guard=Guard(never=terms.never, instead=terms.instead),
            origin="fixes",
            fixes=sorted({fix for fix, _ in seen}),
            conversations=conversations,
        )


def _id_of(project: str, terms: Terms) -> str:
    return f"note_{digest('guard', project, terms.never or '', terms.instead or '')[:16]}"


def _corrections(connection: sa.Connection, scope: Scope) -> dict[tuple[str, Terms], list[tuple[str, Origin]]]:
    found = defaultdict(list)
    for project, fix, origin, occurrence in guards.latest_corrections(connection, scope, _OCCURRENCES_LOOKED_AT):
        if len(occurrence.actions) == 1 and (
            terms := correction_of(occurrence.symptom.command, occurrence.actions[0].text)
        ):
            found[project, terms].append((fix, origin))
    return found


def _has_worked(terms: Terms, commands: list[PastCommand]) -> bool:
    """Then the failure depends on something else than the command's form, as a first `git push` of a branch does."""
    return any(not one.failed and passed_in(terms.never or "", one.command) for one in stopped_by(terms, commands))


def _past_of(connection: sa.Connection, tenant: str, project: str) -> list[PastCommand]:
    return past_commands(connection, Scope(tenant, (project,)))
