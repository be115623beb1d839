"""Keep notes, and among them the lessons: corrections whose text is derived from what people said."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from hardwon.learn.trust import AGREEING
from hardwon.learn.words import shorten
from hardwon.lessons import standing
from hardwon.lessons.comparing import says_already
from hardwon.lessons.finishing_steps import STEPS
from hardwon.model.access import Scope
from hardwon.model.briefs import Recalled
from hardwon.model.entities import Entity, Status
from hardwon.model.guards import Guard
from hardwon.model.lessons import StoredSaying, WrittenRule
from hardwon.model.notes import NoteText
from hardwon.service.kinds import Reading
from hardwon.service.lessons.filing import Filing
from hardwon.service.lessons.meanings import Meanings, nearest
from hardwon.service.lessons.reading import read_turns
from hardwon.service.notes.kind import NoteKind
from hardwon.store import entities, instructions, links, sayings, turns, versions
from hardwon.store.entities import StoredEntity
from hardwon.store.search import SearchIndex

_TITLE_LENGTH = 160
_AS_LEARNED = NoteText(title="", content="")
"""A lesson's version holds only what a person wrote, so that erasing a run leaves none of its words."""


class LessonKind(NoteKind):
    def __init__(self, index: SearchIndex, meanings: Meanings, *, approves_repeats: bool) -> None:
        super().__init__(index)
        self._meanings = meanings
        self._approves_repeats = approves_repeats

    def filing(self, connection: sa.Connection, tenant: str, project: str) -> Filing:
        return Filing(connection, tenant, project, self._meanings, self.settle)

    def learn(self, reading: Reading) -> Callable[[sa.Connection], set[int]]:
        keep = read_turns(self._meanings, reading)
        return lambda connection: keep(self.filing(connection, reading.run.tenant, reading.run.project))

    def taught_by(self, connection: sa.Connection, run_pk: int, position: int) -> set[int]:
        return set()  # a lesson links to its evidence

    def renew(self, connection: sa.Connection, pk: int) -> None:
        self.settle(connection, pk)

    def mark_erased(self, connection: sa.Connection, pk: int) -> None:
        turns.mark(connection, [one.record_pk for one in sayings.of_note(connection, pk)], "erased")

    def settle(self, connection: sa.Connection, pk: int) -> None:
        found, said = entities.get(connection, [pk])[pk], sayings.of_note(connection, pk)
        note = self._lesson(connection, found, said) if found.entity.is_learned else _repeated(found.entity, said)
        if note is None:
            self._index.remove(connection, [pk])
            entities.delete(connection, [pk])
            return
        cited = {one.record_pk for one in said}
        for stale in links.targets_of(connection, pk, "evidence").keys() - cited if note.is_learned else ():
            links.remove(connection, pk, "evidence", stale)
        links.add(connection, pk, "evidence", cited)
        self._save(connection, pk, note, standing.times_said(said))
        if note.is_learned and note != found.entity:
            self._index.add(connection, self.documents(connection, [pk]))

    def details(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        history = super().details(connection, found)["versions"]
        now = {"content": found.entity.content}
        return {"versions": [one if one.content.strip() else one.model_copy(update=now) for one in history]}

    def recalled(self, connection: sa.Connection, found: Mapping[int, Entity]) -> dict[int, Recalled]:
        """A finishing step holds for every task, so one that merely names tests or docs does not call for it."""
        shown = super().recalled(connection, {pk: note for pk, note in found.items() if not note.already_in})
        return {pk: one.model_copy(update={"is_for_tasks": one.about not in STEPS}) for pk, one in shown.items()}

    def _version_of(self, connection: sa.Connection, stored: StoredEntity, text: NoteText) -> NoteText:
        if not stored.entity.is_learned:
            return text
        changed = {name: value for name, value in text if value != getattr(stored.entity, name)}
        if changed.get("content") in {one.saying.statement for one in sayings.of_note(connection, stored.pk)}:
            changed |= {"title": "", "content": ""}  # a rewording was undone
        if changed.get("proposed_guard", True) is None:
            changed["proposed_guard"] = Guard()  # declined, where none would mean "as learned"
        return _written(versions.of(connection, stored.pk)).model_copy(update=changed)

    def _lesson(self, connection: sa.Connection, found: StoredEntity, said: Sequence[StoredSaying]) -> Entity | None:
        """None once nothing is left of it."""
        old, history = found.entity, versions.of(connection, found.pk)
        written = _written(history)
        if not said and not written.content:
            return None
        source = standing.wording(said, old.content if history or old.status == "active" else None) if said else None
        content = written.content or (source.saying.statement if source else "")
        rule = self._written_rule(connection, found, content)
        guard = written.proposed_guard or standing.guard_of(said, [content, *([rule.rule] if rule else [])])
        guard = None if guard in (Guard(), written.guard) else guard
        is_reworded = bool(history) and content != old.content
        note = old.model_copy(
            update={
                **dict(written),
                "title": written.title or shorten(content, _TITLE_LENGTH),
                "content": content,
                "quote": source.saying.quote if source else None,
                "times_said": len(standing.times_said(said)),
                "timestamp": said[-1].at if said else old.timestamp,
                "already_in": rule.path if rule else None,
                "proposed_guard": guard,
                "needs_review": "the turn that gave its wording was erased" if is_reworded else None,
            }
        )
        status = history[-1].status if history else self._status(connection, replace(found, entity=note), said)
        return note.model_copy(update={"status": status})

    def _status(self, connection: sa.Connection, found: StoredEntity, said: Sequence[StoredSaying]) -> Status:
        """Of one that no person has decided on. Only a person lets it replace another."""
        if "active" in _statuses(connection, links.sources_of(connection, [found.pk], "supersedes")):
            return "retired"
        if found.entity.already_in:
            return "proposed" if found.entity.proposed_guard else "retired"
        replaces = _statuses(connection, links.targets_of(connection, found.pk, "supersedes")) - {"retired"}
        trusted = [one for one in said if one.is_trusted]
        is_agreed = standing.conversations(trusted) >= AGREEING and not replaces
        return "active" if is_agreed and self._approves_repeats else "proposed"

    def _written_rule(self, connection: sa.Connection, found: StoredEntity, content: str) -> WrittenRule | None:
        rules = instructions.of(connection, Scope(found.tenant, (found.entity.project,)))
        near = nearest(content, {one: one.rule for one in rules})
        return next((one for one in near if says_already(one.rule, content, self._meanings.closeness)), None)


def _written(history: Sequence[versions.StoredVersion]) -> NoteText:
    return (history and history[-1].note) or _AS_LEARNED


def _repeated(note: Entity, said: Sequence[StoredSaying]) -> Entity:
    """A note that someone wrote, and that people may have said too."""
    quote = said[-1].saying.quote if said else None
    return note.model_copy(update={"quote": quote, "times_said": len(standing.times_said(said)) or None})


def _statuses(connection: sa.Connection, pks: Collection[int]) -> set[Status]:
    return {one.entity.status for one in entities.get(connection, pks).values()}
