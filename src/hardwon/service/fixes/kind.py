"""Keep each fix's stored standing equal to what its evidence says."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise
from typing import Any

import sqlalchemy as sa

from hardwon.learn import settle, written_remedy
from hardwon.learn.advice.speaking import is_in_doubt
from hardwon.learn.trust import AGREEING
from hardwon.model.access import Scope
from hardwon.model.briefs import Recalled
from hardwon.model.entities import Entity, EntityType
from hardwon.model.fixes import Authored, FixEvidence, Standing
from hardwon.model.items import ItemEdit
from hardwon.recall.fix_entries import of_fix
from hardwon.service.curation import status_by_reports
from hardwon.service.fixes.occurrences import WINDOW, RunOccurrences
from hardwon.service.fixes.rekeying import read_again
from hardwon.service.fixes.views import fix_content, fix_details, fix_document
from hardwon.service.kinds import Reading, count_unchanged
from hardwon.store import advice, entities, fixes, kept, misses, occurrences, outcomes, outdated, sightings, versions
from hardwon.store.database import Database
from hardwon.store.entities import StoredEntity
from hardwon.store.search import Document

_STALE_AFTER = timedelta(days=7)
_AGED_AT_ONCE = 50


class FixKind:
    types: tuple[EntityType, ...] = ("fix",)
    editable: tuple[str, ...] = ("status", "steps")

    def __init__(
        self, database: Database, bypasses: Sequence[str], on_change: Callable[[sa.Connection, int], None]
    ) -> None:
        """`on_change` is told of each fix that a person changes or erases, or that is retired or brought back."""
        self._on_change = on_change
        self._database = database
        self._index = database.index
        self._bypasses = bypasses

    def settle(self, connection: sa.Connection, pk: int) -> Standing | None:
        """Compute the fix anew. One that nothing supports any more is deleted."""
        fix, now = fixes.get(connection, pk), datetime.now(UTC)
        standing = self._standing(connection, fix, now)
        if standing is None:
            self._index.remove(connection, [pk])
            entities.delete(connection, [pk])
            return None
        steps = None if fix.authored.suggested else fix.authored.steps
        remedy = written_remedy(steps, standing.symptom) if steps else None
        doubted = is_in_doubt(standing, fix.authored)
        fixes.save_standing(connection, fix, standing, fix_content(standing), remedy, now, is_in_doubt=doubted)
        if fix.standing is None or fix_document(pk, fix.standing) != fix_document(pk, standing):
            self._index.add(connection, [fix_document(pk, standing)])
        if fix.standing and (fix.standing.status == "retired") != (standing.status == "retired"):
            self._on_change(connection, pk)
        return standing

    def author(self, connection: sa.Connection, pk: int, authored: Authored) -> None:
        """Apply what a person wrote, as a new version. The first change also records the fix as it was learned."""
        fix, now = fixes.get(connection, pk), datetime.now(UTC)
        if fix.standing and not versions.of(connection, pk):
            as_learned = versions.StoredVersion(fix.standing.last_confirmed or now, fix.standing.status, fix.authored)
            versions.add(connection, pk, as_learned)
        fixes.author(connection, pk, authored)
        if standing := self.settle(connection, pk):
            versions.add(connection, pk, versions.StoredVersion(now, standing.status, authored))
            self._on_change(connection, pk)

    def edit(self, connection: sa.Connection, found: StoredEntity, edit: ItemEdit) -> None:
        before = fixes.get(connection, found.pk).authored
        changes: dict[str, object] = {}
        if edit.steps and tuple(edit.steps) != before.steps:
            changes["steps"] = tuple(edit.steps)
        if edit.status and not edit.status == found.entity.status == before.status:
            changes |= {"status": edit.status, "status_at": datetime.now(UTC)}
        if changes:
            self.author(connection, found.pk, before.model_copy(update={**changes, "suggested": False}))

    def details(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        return fix_details(connection, found, self._learned_steps(connection, fixes.get(connection, found.pk)))

    def documents(self, connection: sa.Connection, pks: Collection[int]) -> list[Document]:
        return [fix_document(pk, fix.standing) for pk, fix in fixes.known(connection, pks).items()]

    def recalled(self, connection: sa.Connection, found: Mapping[int, Entity]) -> dict[int, Recalled]:
        known = fixes.known(connection, found)
        unvouched = [pk for pk, fix in known.items() if not (fix.authored.status == "active" or fix.authored.steps)]
        for pk in outdated.taught_of_old(connection, unvouched):
            del known[pk]
        return {pk: memory for pk, fix in known.items() if (memory := of_fix(fix))}

    def standing_advice(self, connection: sa.Connection, scope: Scope, limit: int) -> list[int]:
        return advice.most_needed_fixes(connection, scope, AGREEING, limit)

    def learn(self, reading: Reading) -> Callable[[sa.Connection], set[int]]:
        return partial(self._keep, reading)

    def taught_by(self, connection: sa.Connection, run_pk: int, position: int) -> set[int]:
        return {one.fix_pk for one in occurrences.of_run(connection, run_pk) if position in one.positions}

    def renew(self, connection: sa.Connection, pk: int) -> None:
        if read_again(connection, self._index, pk):
            self.settle(connection, pk)

    def mark_erased(self, connection: sa.Connection, pk: int) -> None:
        occurrences.mark_erased(connection, pk)
        self._on_change(connection, pk)

    def age(self) -> bool:
        """Old confirmations weigh less, so even an untouched fix is settled now and then. False if none is due."""
        stale = datetime.now(UTC) - _STALE_AFTER
        with self._database.read() as connection:
            due = entities.by_tenant(connection, fixes.settled_before(connection, stale, _AGED_AT_ONCE))
        self._settle_each(due)
        return bool(due)

    def apply_bypasses(self) -> None:
        """The user's list also holds for what was learned before it was set."""
        if self._bypasses:
            with self._database.read() as connection:
                affected = entities.by_tenant(connection, fixes.active_holding(connection, self._bypasses))
            self._settle_each(affected)

    def _standing(self, connection: sa.Connection, fix: fixes.StoredFix, now: datetime) -> Standing | None:
        evidence = _evidence(connection, fix)
        if standing := settle(evidence, now, self._bypasses):
            return standing
        standing = settle(_with_kept(connection, fix, evidence), now, self._bypasses)
        if standing and standing.status == "active" and not (fix.authored.status or fix.authored.steps):
            return standing.model_copy(update={"status": status_by_reports(evidence.outcomes)})
        return standing

    def _keep(self, reading: Reading, connection: sa.Connection) -> set[int]:
        run, errors, origins = reading.run, reading.errors, reading.origins
        sightings.replace(connection, run, errors.sightings, reading.errors_since)
        changed = RunOccurrences(connection, self._index, reading).replace()
        project = Scope(run.tenant, (run.project,))
        missed = [(origins[miss.position], miss) for miss in errors.misses]
        same = count_unchanged(misses.of_run(connection, run.pk), missed) if reading.has_grown else 0
        for tool, signature in misses.replace(connection, run, missed, same):
            changed.update(fixes.of_error(connection, project, tool, signature))
        for pk in entities.types(connection, changed):
            self.settle(connection, pk)
        return changed

    def _learned_steps(self, connection: sa.Connection, fix: fixes.StoredFix) -> list[str]:
        """What the fix would say if nobody had edited it."""
        evidence = _with_kept(connection, fix, _evidence(connection, fix))
        own = [(origin, one) for origin, one in evidence.occurrences if one.remedy == fix.key.remedy]
        unedited = evidence.model_copy(update={"occurrences": own, "authored": Authored()})
        standing = settle(unedited, datetime.now(UTC), self._bypasses)
        return [action.text for action in standing.actions] if standing else []

    def _settle_each(self, by_tenant: Mapping[str, Sequence[int]]) -> None:
        for tenant, pks in by_tenant.items():
            with self._database.write(tenant) as connection:
                for pk in entities.types(connection, pks):
                    self.settle(connection, pk)


def _evidence(connection: sa.Connection, fix: fixes.StoredFix) -> FixEvidence:
    key = fix.key
    latest, since = occurrences.latest(connection, fix.pk, WINDOW), _rewritten_at(connection, fix)
    return FixEvidence(
        occurrences=[(found.origin, found.occurrence) for found in latest],
        earlier_runs=occurrences.count_runs(connection, fix.pk) - len({found.origin.run for found in latest}),
        misses=misses.latest(connection, Scope(key.tenant, (key.project,)), key.tool, key.signature, WINDOW),
        outcomes=[trial for trial in outcomes.trials(connection, fix.pk) if since is None or trial.at >= since],
        authored=fix.authored,
    )


def _rewritten_at(connection: sa.Connection, fix: fixes.StoredFix) -> datetime | None:
    """When a person last changed what the fix does. What was reported before is about other steps."""
    if not fix.authored.steps or not fix.standing:
        return None
    history = [(one.at, one.authored.steps if one.authored else None) for one in versions.of(connection, fix.pk)]
    remedies = [
        (at, written_remedy(steps, fix.standing.symptom) if steps else fix.key.remedy)
        for at, steps in [*history, (datetime.now(UTC), fix.authored.steps)]
    ]
    return next((at for (_, old), (at, new) in reversed(list(pairwise(remedies))) if old != new), None)


def _with_kept(connection: sa.Connection, fix: fixes.StoredFix, evidence: FixEvidence) -> FixEvidence:
    """One kept occurrence gives the text of a fix that no run teaches. It is no demonstration, and no agreement."""
    first = None if evidence.occurrences else next(iter(kept.of(connection, fix.pk)), None)
    if first is None or first.occurrence is None:
        return evidence
    origin = first.origin.model_copy(update={"is_demonstration": False})
    return evidence.model_copy(update={"occurrences": [(origin, first.occurrence)]})
