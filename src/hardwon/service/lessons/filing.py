"""File each saying under its note: the one that it repeats, or a new lesson."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.lessons import standing
from hardwon.lessons.comparing import Relation, relation
from hardwon.lessons.finishing_steps import HABIT
from hardwon.model.access import Scope
from hardwon.model.entities import Entity
from hardwon.model.lessons import Saying, StoredSaying
from hardwon.service.lessons.meanings import Meanings, nearest
from hardwon.store import entities, links, sayings, versions

_NOTES_COMPARED = 3000


@dataclass
class Filing:
    """One transaction's work on one project."""

    connection: sa.Connection
    tenant: str
    project: str
    meanings: Meanings
    settle: Callable[[sa.Connection, int], None]
    changed: set[int] = field(default_factory=set)
    added: set[int] = field(default_factory=set)

    @property
    def scope(self) -> Scope:
        return Scope(self.tenant, (self.project,))

    def known(self) -> dict[int, str]:
        return sayings.notes_to_repeat(self.connection, self.scope, _NOTES_COMPARED)

    def file(
        self,
        record_pk: int,
        saying: Saying,
        *,
        is_trusted: bool,
        same_as: int | None = None,
        reverses: int | None = None,
    ) -> int | None:
        """Returns the note's key. A model's word on what it repeats or reverses goes before the comparison here."""
        twins = [one for one in sayings.of_turn(self.connection, record_pk) if _are_one(one.saying, saying)]
        filed = next((one.note_pk for one in twins if one.note_pk), None)
        if saying.finder == "habit" and not filed:
            return self._count_step(record_pk, saying, is_trusted=is_trusted)
        related = self._related(saying.statement, but=(filed, reverses))
        note_pk = same_as or related.get("same") or filed or self._new_lesson()
        if filed and filed != note_pk and not self._may_dissolve(filed, twins):
            note_pk = filed
        if not any(one.saying == saying for one in twins):
            sayings.add(self.connection, record_pk, note_pk, saying, is_trusted=is_trusted)
        sayings.move(self.connection, [one.pk for one in twins], note_pk)
        opposed = reverses or (related.get("reversal") if note_pk in self.added else None)
        if opposed and opposed != note_pk:
            self._oppose(note_pk, opposed)
        self.settle_all([note_pk, *filter(None, [filed, opposed])])
        return note_pk

    def withdraw(self, unsaid: Collection[StoredSaying]) -> None:
        """A newer learner no longer finds these. What a person has decided on keeps its evidence."""
        gone = [one for one in unsaid if not (one.note_pk and versions.of(self.connection, one.note_pk))]
        sayings.delete(self.connection, [one.pk for one in gone])
        self.settle_all([one.note_pk for one in gone if one.note_pk])

    def settle_all(self, pks: Collection[int]) -> None:
        for pk in entities.types(self.connection, pks):
            self.settle(self.connection, pk)
            self.changed.add(pk)

    def _count_step(self, record_pk: int, saying: Saying, *, is_trusted: bool) -> int | None:
        sayings.add(self.connection, record_pk, None, saying, is_trusted=is_trusted)
        asked = sayings.worded(self.connection, self.scope, saying.statement)
        waiting, known = [one for one in asked if not one.note_pk], self.known()
        note_pk = next((one.note_pk for one in asked if one.note_pk in known), None)
        note_pk = note_pk or self._related(saying.statement).get("same")
        if not note_pk and standing.conversations(waiting) < HABIT:
            return None
        note_pk = note_pk or self._new_lesson()
        sayings.move(self.connection, [one.pk for one in waiting], note_pk)
        self.settle_all([note_pk])
        return note_pk

    def _related(self, statement: str, but: Collection[int | None] = ()) -> dict[Relation | None, int]:
        """The same words count for a note however it was reworded since."""
        known = {pk: text for pk, text in self.known().items() if pk not in but}
        worded = (one.note_pk for one in sayings.worded(self.connection, self.scope, statement))
        if same := next((pk for pk in worded if pk in known), None):
            return {"same": same}
        near = reversed(list(nearest(statement, known)))
        return {relation(statement, known[pk], self.meanings.closeness): pk for pk in near}

    def _new_lesson(self) -> int:
        blank = Entity(
            id=entities.new_id("note"),
            entity_type="correction",
            project=self.project,
            title="",
            content="",
            status="proposed",
            is_learned=True,
            timestamp=datetime.now(UTC),
        )
        self.added.add(pk := entities.add(self.connection, self.tenant, blank))
        return pk

    def _may_dissolve(self, note_pk: int, twins: Collection[StoredSaying]) -> bool:
        """It rests on this turn alone, and nobody has decided on it."""
        others = {one.pk for one in sayings.of_note(self.connection, note_pk)} - {one.pk for one in twins}
        return not others and not versions.of(self.connection, note_pk)

    def _oppose(self, note_pk: int, other_pk: int) -> None:
        """Logs arrive in any order, and what was said later is the one to replace the other."""
        ours, theirs = (sayings.of_note(self.connection, pk) for pk in (note_pk, other_pk))
        newer, older = (other_pk, note_pk) if theirs and theirs[-1].at > ours[-1].at else (note_pk, other_pk)
        links.remove(self.connection, older, "supersedes", newer)
        links.add(self.connection, newer, "supersedes", [older])


def _are_one(one: Saying, other: Saying) -> bool:
    """Two finders point at the same words of a turn. One finder may draw two lessons from them."""
    return one == other or (one.finder != other.finder and (one.quote in other.quote or other.quote in one.quote))
