"""Keep each fix's stored standing equal to what its evidence says."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from hardwon.learn import settle, written_remedy
from hardwon.model.access import Scope
from hardwon.model.fixes import Authored, FixEvidence, Standing
from hardwon.store import entities, fixes, misses, occurrences, outcomes, versions
from hardwon.store.database import Database
from hardwon.store.search import Document, SearchIndex

_WINDOW = 200
"""A fix is judged by this many of the latest occurrences and misses, so a common one costs no more to update."""
_STALE_AFTER = timedelta(days=7)
_AGED_AT_ONCE = 50


class Settler:
    def __init__(self, database: Database, index: SearchIndex, bypasses: Sequence[str]) -> None:
        self._database = database
        self._index = index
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
        fixes.save_standing(connection, fix, standing, _content(standing), remedy, now)
        if fix.standing is None or _document(fix, fix.standing) != _document(fix, standing):
            self._index.add(connection, [_document(fix, standing)])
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
            if not fixes.settled_before(connection, stale, 1):
                return False
        with self._database.write() as connection:
            for pk in fixes.settled_before(connection, stale, _AGED_AT_ONCE):
                self.settle(connection, pk)
        return True

    def apply_bypasses(self) -> None:
        """The user's list also holds for what was learned before it was set."""
        if self._bypasses:
            with self._database.write() as connection:
                for pk in fixes.active_holding(connection, self._bypasses):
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


def _content(standing: Standing) -> str:
    return "\n".join([standing.symptom.error, *(action.text for action in standing.actions)]).strip()


def _document(fix: fixes.StoredFix, standing: Standing) -> Document:
    symptom, key = standing.symptom, fix.key
    text = f"{symptom.command}\n{_content(standing)}"
    return Document(fix.pk, key.tenant, key.project, "fix", symptom.tool or None, text, symptom.error or text)
