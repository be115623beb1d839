"""Move a project's rows into another, in one transaction. What both hold becomes one, and what differs stays apart."""

from collections.abc import Mapping

import sqlalchemy as sa

from hardwon.learn.skills import likeness
from hardwon.learn.words import digest
from hardwon.model.access import Scope
from hardwon.model.entities import NOTE_KINDS
from hardwon.model.notes import NoteText
from hardwon.service.chat.messages import reread_thread
from hardwon.service.curation import is_curated
from hardwon.service.decisions.kind import follow_ingest
from hardwon.service.fixes.rekeying import merge
from hardwon.service.kinds import Kinds
from hardwon.service.procedures.names import free_name
from hardwon.service.projects.wholes import move_docs, move_threads
from hardwon.service.work.filing import Filing
from hardwon.service.work.kind import WorkKind
from hardwon.store import entities, fixes, procedures, projects, records, run_ends, runs, tasks, twins, versions
from hardwon.store.entities import StoredEntity
from hardwon.store.projects import Move
from hardwon.store.search import SearchIndex

_TASKS_COMPARED = 20
_COMMITS_AT_ONCE = 1000


class Joining:
    def __init__(self, connection: sa.Connection, index: SearchIndex, kinds: Kinds, work: WorkKind, move: Move) -> None:
        self._connection, self._index, self._move = connection, index, move
        self._kinds, self._work = kinds, work
        self._heirs: set[int] = set()
        self.merged = 0
        self.merged_runs: list[int] = []
        """They must be learned again."""

    def run(self) -> None:
        connection, move = self._connection, self._move
        has_two = projects.exists(connection, move.new_scope)
        if has_two:
            self._merge_twins()
        self._absorb(move_docs(connection, move))
        messages, threads = move_threads(connection, move)
        self._absorb(messages)
        moved = projects.entity_pks(connection, move.old_scope)
        projects.move(connection, move)
        self._index.regroup(connection, moved)
        run_ends.advance_to_records(connection, after_run_pk=0, scope=move.new_scope)
        for thread in threads:
            reread_thread(connection, move.tenant, thread)
        # A procedure's text names its project. The others' standing changes only with the evidence of two.
        types = ["procedure", *(["fix", *NOTE_KINDS] if has_two else [])]
        self._kinds.settle(connection, projects.entity_pks(connection, move.new_scope, types))
        if has_two:
            self._gather_work()

    def _merge_twins(self) -> None:
        connection, move = self._connection, self._move
        for old, new in twins.name_apart(connection, move).items():
            follow_ingest(connection, move.tenant, move.old, old, new)
        self._merge_fixes()
        self._merge_procedures()
        self._merge_notes()
        self._merge_work()
        twins.drop_repeated_rows(connection, move)
        for pk, heir in twins.of_runs(connection, move).items():
            self._merge_run(pk, heir)

    def _merge_run(self, pk: int, heir: int) -> None:
        """Two runs of one name are one, unless they differ at a position."""
        ours, theirs = records.places(self._connection, pk), records.places(self._connection, heir)
        shared = ours.keys() & theirs.keys()
        if any(ours[at][1] != theirs[at][1] for at in shared):
            twins.name_run_apart(self._connection, self._move, pk)
            return
        erased = twins.erased_places(self._connection, pk)
        self._absorb({ours[at][0]: theirs[at][0] for at in shared})
        twins.fold_run(self._connection, pk, heir, erased)
        runs.revise(self._connection, heir)
        self.merged_runs.append(heir)

    def _merge_fixes(self) -> None:
        for pk, heir in twins.of_fixes(self._connection, self._move).items():
            fix = fixes.get(self._connection, pk)
            if merge(self._connection, self._index, fix, heir):
                self.merged += 1
            else:
                fixes.rekey(self._connection, pk, fix.key.model_copy(update={"remedy": digest(fix.key.remedy, fix.id)}))

    def _merge_procedures(self) -> None:
        connection, both = self._connection, Scope(self._move.tenant, (self._move.old, self._move.new))
        for pk, heir in twins.of_procedures(connection, self._move).items():
            ours, theirs = (tasks.latest_successes(connection, one, _TASKS_COMPARED) for one in (pk, heir))
            is_same = ours and theirs and likeness(ours[0].task, [one.task for one in theirs])
            if is_same and not is_curated(connection, pk):
                self._absorb({pk: heir})
            elif is_same and not is_curated(connection, heir):
                self._absorb({heir: pk})
            else:
                name = procedures.get(connection, [pk])[pk].name
                procedures.rename(connection, pk, free_name(connection, both, name, 0))

    def _merge_notes(self) -> None:
        ours, theirs = (self._notes(scope) for scope in (self._move.old_scope, self._move.new_scope))
        for words in ours.keys() & theirs.keys():
            for one, other in ((ours[words], theirs[words]), (theirs[words], ours[words])):
                if self._adds_nothing(one, other):
                    self._absorb({one.pk: other.pk})
                    break

    def _notes(self, scope: Scope) -> dict[tuple[str, str, str], StoredEntity]:
        found = entities.get(self._connection, projects.entity_pks(self._connection, scope, NOTE_KINDS)).values()
        return {(one.entity.entity_type, one.entity.title, one.entity.content): one for one in found}

    def _adds_nothing(self, note: StoredEntity, other: StoredEntity) -> bool:
        """Nobody has decided on it, or only once, and as on the other."""
        own, others = (versions.of(self._connection, one.pk) for one in (note, other))
        said = [(one.status, one.is_learned, NoteText.model_validate(dict(one))) for one in (note.entity, other.entity)]
        return not own or (len(own) == 1 and bool(others) and said[0] == said[1])

    def _merge_work(self) -> None:
        heirs = twins.of_work(self._connection, self._move)
        found = entities.get(self._connection, [*heirs, *heirs.values()])
        for pk, heir in heirs.items():
            if (status := found[pk].entity.status) != "active":
                entities.save(self._connection, heir, found[heir].entity.model_copy(update={"status": status}))
        self._absorb(heirs)

    def _gather_work(self) -> None:
        """One project may have had a task, and the other its commits."""
        filing = Filing(self._connection, self._move.tenant, self._move.new)
        made = projects.commits_of_runs(self._connection, self._move.new_scope)
        for start in range(0, len(made), _COMMITS_AT_ONCE):
            filing.follow_tasks(made[start : start + _COMMITS_AT_ONCE])
        heirs = [pk for pk, kind in entities.types(self._connection, self._heirs).items() if kind == "work"]
        self._work.settle_all(self._connection, {*filing.changed, *heirs})

    def _absorb(self, heirs: Mapping[int, int]) -> None:
        twins.hand_over(self._connection, self._move.tenant, heirs)
        self._index.remove(self._connection, list(heirs))
        entities.delete(self._connection, heirs)
        self._heirs.update(heirs.values())
        self.merged += len(heirs)
