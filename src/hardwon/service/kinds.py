"""Each kind of memory, for the use cases that take any."""

from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.service.decisions.kind import Decisions
from hardwon.service.fixes.kind import FixKind
from hardwon.service.notes.kind import NoteKind
from hardwon.service.procedures.kind import ProcedureKind
from hardwon.store.entities import StoredEntity


@dataclass(frozen=True)
class Kinds:
    fixes: FixKind
    procedures: ProcedureKind
    notes: NoteKind
    decisions: Decisions

    def settle(self, connection: sa.Connection, memory: StoredEntity) -> None:
        match memory.entity.entity_type:
            case "fix":
                self.fixes.settle(connection, memory.pk)
            case "procedure":
                self.procedures.settle(connection, memory.pk)
            case "agent_decision":
                self.decisions.settle(connection, memory.pk)
            case _:
                self.notes.settle(connection, memory.pk)
