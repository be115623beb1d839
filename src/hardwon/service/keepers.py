"""The keeper of each type of memory, for the use cases that take any."""

from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.service.decisions import Decisions
from hardwon.service.notes import NoteKeeper
from hardwon.service.procedure_keeping import ProcedureKeeper
from hardwon.service.settling import Settler
from hardwon.store.entities import StoredEntity


@dataclass(frozen=True)
class Keepers:
    fixes: Settler
    procedures: ProcedureKeeper
    notes: NoteKeeper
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
