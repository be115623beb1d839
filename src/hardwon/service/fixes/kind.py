"""Keep each fix's stored standing equal to what its evidence says."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from hardwon.learn import settle, written_remedy
from hardwon.model.access import Scope
from hardwon.model.fixes import Authored, FixEvidence, Standing
from hardwon.service.index.documents import fix_content, fix_document
from hardwon.store import entities, fixes, misses, occurrences, outcomes, versions
from hardwon.store.database import Database

_WINDOW = 200
"""A fix is judged by this many of the latest occurrences and misses, so a common one costs no more to update."""
_STALE_AFTER = timedelta(days=7)
_AGED_AT_ONCE = 50


class FixKind:
    def __init__(self, database: Database, bypasses: Sequence[str]) -> None:
        self._database = database
        self._index = database.index
        self._bypasses = bypasses

    def settle(self, connection: sa.Connection, pk: int) -> Standing | None:
        """Compute the fix anew. One that nothing supports any more is deleted."""
        fix, now = fixes.get(connection, pk), datetime.now(UTC)
        standing = settle(_evidence(connection, fix), now, self._bypasses)
        if standing is None:
            self._index.remove(connection, [pk])
            entities.delete(connection, [pk])
            return None
        steps = None if fix.authored.suggested else fix.authored.steps
        remedy = written_remedy(steps, standing.symptom) if steps else None
        fixes.save_standing(connection, fix, standing, fix_content(standing), remedy, now)
        if fix.standing is None or fix_document(pk, fix.standing) != fix_document(pk, standing):
            self._index.add(connection, [fix_document(pk, standing)])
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

    def learned_steps(self, connection: sa.Connection, fix: fixes.StoredFix) -> list[str]:
        """What the fix would say if nobody had edited it."""
        evidence = _evidence(connection, fix)
        own = [(origin, one) for origin, one in evidence.occurrences if one.remedy == fix.key.remedy]
        unedited = evidence.model_copy(update={"occurrences": own, "authored": Authored()})
        standing = settle(unedited, datetime.now(UTC), self._bypasses)
        return [action.text for action in standing.actions] if standing else []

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

    def _settle_each(self, by_tenant: Mapping[str, Sequence[int]]) -> None:
        for tenant, pks in by_tenant.items():
            with self._database.write(tenant) as connection:
                for pk in entities.types(connection, pks):
                    self.settle(connection, pk)


def _evidence(connection: sa.Connection, fix: fixes.StoredFix) -> FixEvidence:
    key = fix.key
    latest = occurrences.latest(connection, fix.pk, _WINDOW)
    return FixEvidence(
        occurrences=[(found.origin, found.occurrence) for found in latest],
        earlier_runs=occurrences.count_runs(connection, fix.pk) - len({found.origin.run for found in latest}),
        misses=misses.latest(connection, Scope(key.tenant, (key.project,)), key.tool, key.signature, _WINDOW),
        outcomes=outcomes.trials(connection, fix.pk),
        authored=fix.authored,
    )
