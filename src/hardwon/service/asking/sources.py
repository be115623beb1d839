"""The store as recall sees it, for one question of one caller."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.learn.trust import RECURRING, conversation_of
from hardwon.model.access import Scope
from hardwon.model.briefs import Recalled
from hardwon.model.commands import ProjectCommand
from hardwon.model.context import Candidate, Hit, Seen
from hardwon.model.entities import NOTE_KINDS, Entity
from hardwon.model.occurrences import Miss, Symptom
from hardwon.model.procedures import Procedure
from hardwon.model.work import Account
from hardwon.recall.brief_entries import dated
from hardwon.recall.file_signs import Nearby
from hardwon.recall.sources import Sought
from hardwon.service.asking.finder import Finder
from hardwon.service.commands.use_cases import Commands
from hardwon.service.kinds import Kind, Kinds
from hardwon.service.places.nearby import nearby
from hardwon.store import advice, entities, fixes, misses, occurrences, procedures, sightings, work
from hardwon.store.database import Database

_TWINS = 5
_WORK = ("work",)
_LATEST_CONVERSATIONS = 10
"""A fix that most of these needed is told whatever the task. A rarer one is left to the standing advice."""


@dataclass(frozen=True)
class StoredAnswers:
    database: Database
    finder: Finder
    scope: Scope
    beside: str | None = None
    """Beside a project, it gives only the fixes of others that worked in at least two."""

    def with_signature(self, signature: str, limit: int) -> list[int]:
        with self.database.read() as connection:
            return fixes.best_with_signature(connection, self.scope, signature, limit)

    def with_shape(self, shape: str, above: float, limit: int) -> list[int]:
        with self.database.read() as connection:
            return fixes.best_with_shape(connection, self.scope, shape, above, limit)

    def similar(self, error: Sought, limit: int) -> dict[int, float | None]:
        return self.finder.similar_fixes(self.scope, error, limit)

    def candidates(self, pks: Collection[int], signature: str) -> dict[int, Candidate]:
        if not pks:
            return {}
        with self.database.read() as connection:
            found = fixes.known(connection, pks)
            if self.beside:
                others = [pk for pk, fix in found.items() if fix.project != self.beside]
                found = {
                    pk: found[pk] for pk in sorted(fixes.proven_in_several_projects(connection, self.scope, others))
                }
            variants = {
                pk: occurrences.of_error(connection, pk, signature)
                for pk, fix in found.items()
                if fix.standing.symptom.signature != signature and fix.standing.successes and not fix.authored.steps
            }
            twins = {
                pk: [one.occurrence for one in occurrences.latest(connection, pk, _TWINS)]
                for pk, variant in variants.items()
                if not variant and found[pk].standing.varies
            }
        return {
            pk: Candidate(fix=fix, variant=variants.get(pk), twins=twins.get(pk, []), foreign=bool(self.beside))
            for pk, fix in found.items()
        }

    def of_any_status(self, signature: str) -> list[int]:
        with self.database.read() as connection:
            return list(fixes.of_error(connection, self.scope, "", signature))

    def seen(self, symptom: Symptom) -> Seen:
        with self.database.read() as connection:
            return sightings.seen(connection, self.scope, symptom.tool, symptom.signature)

    def misses(self, symptom: Symptom, limit: int) -> list[Miss]:
        with self.database.read() as connection:
            return [miss for _, miss in misses.latest(connection, self.scope, symptom.tool, symptom.signature, limit)]

    def written(self, sought: Sought) -> tuple[list[Hit], dict[int, Procedure]]:
        notes = next(self.finder.batches(self.scope, NOTE_KINDS, sought), [])
        if "procedure" not in self.finder.types_held(self.scope):
            return notes, {}
        with self.database.read() as connection:
            revised = advice.procedures_with_versions(connection, self.scope)
        if not revised:
            return notes, {}
        found = next(self.finder.batches(self.scope, ("procedure",), sought, among=revised), [])
        hits = [hit for hit in found if not hit.entity.is_learned]
        with self.database.read() as connection:
            stored = procedures.get(connection, [hit.pk for hit in hits])
        return notes + hits, {pk: one.procedure for pk, one in stored.items() if one.procedure}

    def sections(self, sought: Sought) -> list[Hit]:
        return next(self.finder.batches(self.scope, ("doc",), sought), [])

    def doc_of(self, section: Hit) -> list[Entity]:
        with self.database.read() as connection:
            return [one.entity for one in entities.parts_of(connection, self.scope.tenant, section.part_of or "")]


@dataclass(frozen=True)
class StoredAdvice:
    database: Database
    finder: Finder
    scope: Scope
    kinds: Kinds
    project_commands: Commands
    run_id: str | None = None
    """Of the run that asks."""

    def nearest(self, task: Sought) -> Iterator[Iterator[Sequence[tuple[Recalled, float | None]]]]:
        return (self._batches(kind, task) for kind in self.kinds if kind.types != _WORK)

    def similar_work(self, task: Sought) -> list[Hit]:
        return next(self.finder.batches(self.scope, _WORK, task), [])

    def accounts(self, hits: Sequence[Hit]) -> list[tuple[Hit, Account]]:
        if not (pks := [hit.pk for hit in hits]):
            return []
        with self.database.read() as connection:
            told = work.get(connection, pks)
            runs = work.runs_of(connection, pks) if self.run_id else []
        own = {pk for pk, run_id in runs if conversation_of(run_id) == conversation_of(self.run_id or "")}
        return [(hit, told[hit.pk]) for hit in hits if hit.pk in told.keys() - own]

    def nearby(self, similar: Sequence[Hit]) -> Nearby:
        with self.database.read() as connection:
            return nearby(connection, self.scope, similar)

    def commands(self) -> list[ProjectCommand]:
        return list(self.project_commands.for_brief(self.scope))

    def expected(self) -> list[Recalled]:
        with self.database.read() as connection:
            if not advice.most_needed_fixes(connection, self.scope, RECURRING, 1):
                return []
            pks = _needed_by_most(connection, self.scope)
            found = entities.get(connection, pks)
            memories = (
                _recalled(kind, connection, {pk: found[pk].entity}) for pk in pks if (kind := self.kinds.of(found[pk]))
            )
            return [memory for one in memories for memory in one.values() if memory.entry.recurs]

    def standing_advice(self, limit: int) -> list[Recalled]:
        placed = []
        with self.database.read() as connection:
            for kind in self.kinds:
                pks = kind.standing_advice(connection, self.scope, limit)
                memories = _recalled(
                    kind, connection, {pk: one.entity for pk, one in entities.get(connection, pks).items()}
                )
                placed += [(place, memories[pk]) for place, pk in enumerate(pks) if pk in memories]
        return [memory for _, memory in sorted(placed, key=lambda one: one[0])]

    def _batches(self, kind: Kind, task: Sought) -> Iterator[Sequence[tuple[Recalled, float | None]]]:
        for hits in self.finder.batches(self.scope, kind.types, task):
            with self.database.read() as connection:
                memories = _recalled(kind, connection, {hit.pk: hit.entity for hit in hits})
            yield [(memories[hit.pk], hit.closeness) for hit in hits if hit.pk in memories]


def _recalled(kind: Kind, connection: sa.Connection, found: Mapping[int, Entity]) -> dict[int, Recalled]:
    return {pk: dated(memory, found[pk]) for pk, memory in kind.recalled(connection, found).items()}


def _needed_by_most(connection: sa.Connection, scope: Scope) -> list[int]:
    """The fixes that more than half of the latest conversations needed, the most needed first."""
    runs = advice.latest_runs(connection, scope)
    conversations = {pk: conversation_of(run_id) if run_id else pk for pk, run_id in runs.items()}
    latest = list(dict.fromkeys(conversations.values()))[:_LATEST_CONVERSATIONS]
    needs = advice.fixes_needed_in(connection, [pk for pk in runs if conversations[pk] in latest])
    counts = Counter(fix for fix, _ in dict.fromkeys((fix, conversations[run]) for fix, run in needs))
    return [fix for fix, count in counts.most_common() if count >= RECURRING and 2 * count > len(latest)]
