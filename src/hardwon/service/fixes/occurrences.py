"""File a run's occurrences under fixes, so that ids, edits and outcomes outlive learning the run again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.model.fixes import Authored, FixKey, Origin
from hardwon.model.lessons import Occurrence
from hardwon.store import entities, fixes, occurrences
from hardwon.store.runs import Run


@dataclass
class RunOccurrences:
    connection: sa.Connection
    run: Run
    is_erasure: bool
    """Then a fix that loses its evidence leaves nothing behind, since what people said of it may quote that."""
    _orphans: dict[int, fixes.StoredFix] = field(default_factory=dict)

    def replace(self, found: Sequence[tuple[Origin, Occurrence]]) -> set[int]:
        """Returns the fixes that must be settled."""
        before = occurrences.remove_of_run(self.connection, self.run.pk)
        erased = occurrences.erased_positions(self.connection, self.run.pk)
        found = [(origin, occurrence) for origin, occurrence in found if occurrence.failed_at not in erased]
        if not self.is_erasure:
            self._find_orphans(set(before.values()), {self._key(occurrence) for _, occurrence in found})
        filed = [
            occurrences.StoredOccurrence(
                self._fix_for(occurrence, before.get(occurrence.failed_at)), origin, occurrence
            )
            for origin, occurrence in found
        ]
        occurrences.add(self.connection, filed)
        for orphan in self._orphans.values():
            self._keep_if_rewritten(orphan)
        return {*before.values(), *(one.fix_pk for one in filed)}

    def _find_orphans(self, pks: set[int], keys: set[FixKey]) -> None:
        """The fixes that only this run taught, and that it now reads otherwise."""
        for pk in pks - {fixes.find(self.connection, key) for key in keys}:
            fix = fixes.get(self.connection, pk)
            if not fix.authored.symptom and not occurrences.latest(self.connection, pk, 1):
                self._orphans[pk] = fix

    def _fix_for(self, occurrence: Occurrence, predecessor: int | None) -> int:
        key = self._key(occurrence)
        pk = fixes.find(self.connection, key)
        orphan = self._orphans.pop(predecessor, None) if predecessor else None
        if orphan is None:
            return pk or fixes.add(self.connection, key, datetime.now(UTC))
        if pk is None:
            fixes.rekey(self.connection, orphan.pk, key)
            return orphan.pk
        self._merge(orphan, pk)
        return pk

    def _merge(self, orphan: fixes.StoredFix, heir: int) -> None:
        fixes.hand_over(self.connection, orphan.pk, heir)
        entities.add_alias(self.connection, self.run.tenant, orphan.id, heir)
        if fixes.get(self.connection, heir).authored == Authored():
            fixes.author(self.connection, heir, orphan.authored)

    def _keep_if_rewritten(self, orphan: fixes.StoredFix) -> None:
        """Steps that a person wrote stand without evidence."""
        if orphan.authored.steps and orphan.standing:
            written = orphan.authored.model_copy(update={"symptom": orphan.standing.symptom})
            fixes.author(self.connection, orphan.pk, written)

    def _key(self, occurrence: Occurrence) -> FixKey:
        symptom = occurrence.symptom
        return FixKey(
            tenant=self.run.tenant,
            project=self.run.project,
            tool=symptom.tool,
            signature=symptom.signature,
            remedy=occurrence.remedy,
        )
