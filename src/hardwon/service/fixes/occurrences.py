"""File a run's occurrences under fixes, so that ids, edits and outcomes outlive learning the run again."""

from collections.abc import Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.model.fixes import Authored, FixKey
from hardwon.model.occurrences import Occurrence
from hardwon.service.curation import is_curated
from hardwon.service.fixes.rekeying import merge, read_again
from hardwon.service.kinds import EVIDENCE_SHOWN, Reading, count_unchanged
from hardwon.store import fixes, kept, occurrences, outdated, versions
from hardwon.store.occurrences import StoredOccurrence
from hardwon.store.search import SearchIndex

WINDOW = 200
"""A fix is judged by this many of the latest occurrences and misses, so a common one costs no more to update."""


class RunOccurrences:
    def __init__(self, connection: sa.Connection, index: SearchIndex, reading: Reading) -> None:
        self._connection = connection
        self._index = index
        self._reading = reading
        self._run = reading.run
        self._placed: set[int | None] = set()
        """The fixes whose keys this run bears out."""
        self._heirs: dict[int, int] = {}

    def replace(self) -> set[int]:
        """Returns the fixes that must be settled, if they still exist."""
        erased, since = occurrences.erased_positions(self._connection, self._run.pk), self._reading.errors_since
        found = [
            one for one in self._reading.errors.occurrences if one.failed_at >= since and one.failed_at not in erased
        ]
        if self._reading.has_grown:
            held = [(one.origin, one.occurrence) for one in occurrences.of_run(self._connection, self._run.pk, since)]
            same = count_unchanged(held, [(self._reading.origins[one.confirmed_at], one) for one in found])
            since, found = found[same - 1].failed_at + 1 if same else since, found[same:]
        before = occurrences.remove_of_run(self._connection, self._run.pk, since)
        self._placed = {fixes.find(self._connection, self._key(one), one.pattern) for one in found if before}
        filed = [
            StoredOccurrence(self._fix_for(one, _earlier(one, before)), self._reading.origins[one.confirmed_at], one)
            for one in found
        ]
        occurrences.add(self._connection, filed)
        taught = {one.fix_pk for one in filed}
        kept.remove(self._connection, taught)
        lost = {one.fix_pk for one in before} - taught - self._heirs.keys()
        shrunk = occurrences.taught_by(self._connection, self._run.pk, lost)
        lost -= shrunk
        # After an erasure nothing is kept, since what people said of a fix may quote what was erased.
        curated = [] if self._reading.is_erasure else [pk for pk in sorted(lost) if is_curated(self._connection, pk)]
        for pk in curated:
            self._keep(pk, [one for one in before if one.fix_pk == pk])
        for pk in curated if self._run.is_outdated else []:
            if fixes.known(self._connection, [pk]):  # or it has just been merged into another of them
                read_again(self._connection, self._index, pk)
        return taught | lost | shrunk

    def _fix_for(self, occurrence: Occurrence, earlier: StoredOccurrence | None) -> int:
        key = self._key(occurrence)
        pk = fixes.find(self._connection, key, occurrence.pattern)
        if earlier and (predecessor := self._heirs.get(earlier.fix_pk, earlier.fix_pk)) != pk:
            old, has_same_steps = fixes.get(self._connection, predecessor), _same_steps(earlier.occurrence, occurrence)
            if self._follows(old, key, has_same_steps=has_same_steps):
                pk = self._move(old, key, pk)
            elif pk is None and has_same_steps and self._run.is_outdated:
                pk = self._split(old, key)
        pk = pk or fixes.add(self._connection, key, datetime.now(UTC))
        fixes.set_pattern(self._connection, pk, occurrence.pattern)
        self._placed.add(pk)
        return pk

    def _follows(self, old: fixes.StoredFix, key: FixKey, *, has_same_steps: bool) -> bool:
        """Whether the fix that this failure had taught is the one that it teaches now, under another key."""
        if old.authored.symptom or old.pk in self._placed:
            return False
        if self._run.is_outdated and has_same_steps:
            is_rewritten_for_it = old.authored.steps and (old.key.tool, old.key.signature) == (key.tool, key.signature)
            return bool(is_rewritten_for_it) or not outdated.is_taught_anew(self._connection, old.pk)
        if self._reading.is_erasure or occurrences.latest(self._connection, old.pk, 1):
            return False
        # An approval or a report is about the steps that were shown, and says nothing of a new learner's.
        return not self._run.is_outdated or bool(old.authored.steps) or not is_curated(self._connection, old.pk)

    def _move(self, old: fixes.StoredFix, key: FixKey, holder: int | None) -> int:
        if holder is None:
            fixes.rekey(self._connection, old.pk, key)
            return old.pk
        if merge(self._connection, self._index, old, holder):
            self._heirs[old.pk] = holder
        return holder

    def _split(self, old: fixes.StoredFix, key: FixKey) -> int:
        """The id and the outcomes stay with the other part. What a person decided holds for both."""
        pk = fixes.add(self._connection, key, datetime.now(UTC))
        if old.authored != Authored() and not old.authored.symptom:
            fixes.author(self._connection, pk, old.authored)
            for version in versions.of(self._connection, old.pk):
                versions.add(self._connection, pk, version)
        return pk

    def _keep(self, pk: int, lost: Sequence[StoredOccurrence]) -> None:
        """As it stood before the first of its runs was lost, with the occurrence whose steps it showed first."""
        fix = fixes.get(self._connection, pk)
        if fix.standing and not fix.authored.symptom and not kept.of(self._connection, pk):
            shown = fix.standing.actions, fix.standing.symptom
            found = [*lost, *occurrences.latest(self._connection, pk, WINDOW)]
            found.sort(key=lambda one: (one.occurrence.actions != shown[0], one.occurrence.symptom != shown[1]))
            kept.replace(
                self._connection, pk, [kept.Kept(one.origin, one.occurrence) for one in found[:EVIDENCE_SHOWN]]
            )

    def _key(self, occurrence: Occurrence) -> FixKey:
        symptom = occurrence.symptom
        return FixKey(
            tenant=self._run.tenant,
            project=self._run.project,
            tool=symptom.tool,
            signature=symptom.signature,
            remedy=occurrence.remedy,
        )


def _earlier(occurrence: Occurrence, before: Sequence[StoredOccurrence]) -> StoredOccurrence | None:
    """How the run was read before. Another learner may date the same episode from another of its failures."""
    same_failure = (one for one in before if one.occurrence.failed_at == occurrence.failed_at)
    same_end = (one for one in before if one.occurrence.confirmed_at == occurrence.confirmed_at)
    return next(same_failure, None) or next((one for one in same_end if _same_steps(one.occurrence, occurrence)), None)


def _same_steps(one: Occurrence, other: Occurrence) -> bool:
    """In the same words, or made from the same records."""
    if [action.text for action in one.actions] == [action.text for action in other.actions]:
        return True
    return len(one.actions) == len(other.actions) and one.fixed_by == other.fixed_by
