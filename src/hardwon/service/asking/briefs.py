"""Gather what to know before a task."""

from collections.abc import Collection, Iterator

from hardwon.learn.recalled import without_recalled
from hardwon.model.access import Caller, Scope
from hardwon.model.briefs import Brief, BriefRequest, Recalled
from hardwon.model.entities import NOTE_KINDS, Entity
from hardwon.recall import brief_entries, briefing
from hardwon.recall.overlap import Wording
from hardwon.recall.task_fit import task_fit
from hardwon.redaction import redact
from hardwon.service.access import read_scope
from hardwon.service.asking.search import Search
from hardwon.service.asking.source import ends_of
from hardwon.store import advice, entities, fixes, procedures
from hardwon.store.database import Database

_KINDS: tuple[tuple[str, ...], ...] = (NOTE_KINDS, ("procedure",), ("fix",), ("agent_decision",))
"""Each is searched alone, so that a thousand fixes crowd out no note."""
_EMBEDDED_LENGTH = 1000
_KEEPS_NEEDING = 2
_MOST_STANDING = 1000


class Briefs:
    def __init__(self, database: Database, search: Search) -> None:
        self._database = database
        self._search = search

    def brief(self, caller: Caller, wanted: BriefRequest) -> Brief:
        """What to know before a task. Without a task, the project's standing advice."""
        scope = read_scope(caller, wanted.project)
        if not (wanted.task or "").strip():
            return briefing.standing(self._standing(scope), wanted.max_tokens)
        task = ends_of(without_recalled(redact(wanted.task or "")).strip())
        return briefing.for_task(list(self._fitting(scope, task)), wanted.max_tokens)

    def _fitting(self, scope: Scope, task: str) -> Iterator[tuple[Recalled, float]]:
        finder, wording = self._search.finder(task[:_EMBEDDED_LENGTH]), Wording(task)
        for types in _KINDS:
            for hits in finder.batches(scope, types, task):
                memories = self._recalled({hit.pk: hit.entity for hit in hits})
                judged = [(memories[hit.pk], hit.closeness) for hit in hits if hit.pk in memories]
                fitting = [
                    (memory, fit) for memory, closeness in judged if (fit := task_fit(wording, memory, closeness))
                ]
                if not fitting:
                    break
                yield from fitting

    def _standing(self, scope: Scope) -> list[Recalled]:
        """Preferences, corrections and remedies take turns, so that a small budget holds the best of each."""
        with self._database.read() as connection:
            habits = procedures.listed(connection, scope, ["preference", "habit"], ["active"], 0, _MOST_STANDING)
            kinds = [
                [one.pk for one in habits],
                advice.most_trusted(connection, scope, ["correction"], _MOST_STANDING),
                advice.most_needed_fixes(connection, scope, _KEEPS_NEEDING, _MOST_STANDING),
            ]
            places = {pk: place for pks in kinds for place, pk in enumerate(pks)}
            found = entities.get(connection, places)
        memories = self._recalled({pk: one.entity for pk, one in found.items()})
        return [memories[pk] for pk in sorted(places, key=places.__getitem__) if pk in memories]

    def _recalled(self, found: dict[int, Entity]) -> dict[int, Recalled]:
        def of_type(*types: str) -> Collection[int]:
            return [pk for pk, entity in found.items() if entity.entity_type in types]

        with self._database.read() as connection:
            known = fixes.known(connection, of_type("fix"))
            stored = procedures.get(connection, of_type("procedure"))
        return {
            **{pk: brief_entries.of_note(found[pk]) for pk in of_type(*NOTE_KINDS, "agent_decision")},
            **{pk: brief_entries.of_procedure(one.procedure) for pk, one in stored.items() if one.procedure},
            **{pk: memory for pk, fix in known.items() if (memory := brief_entries.of_fix(fix))},
        }
