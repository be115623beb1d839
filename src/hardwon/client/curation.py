"""The calls that write, judge, edit and erase memories."""

from collections.abc import Iterable
from typing import Literal

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.chat import CandidatePage, CandidateState, CandidateThread, Thread
from hardwon.model.entities import Entity, NoteKind, Status
from hardwon.model.evidence import Ingest, IngestStatus
from hardwon.model.fields import ProjectNamed
from hardwon.model.fixes import Fix
from hardwon.model.guards import Guard
from hardwon.model.items import Item, NewOutcome, OutcomeReceipt
from hardwon.model.status import Redacted


class CurationCalls(Connection):
    def add_fix(
        self,
        error: str,
        steps: Iterable[str],
        *,
        tool: str | None = None,
        command: str | None = None,
        project: str | None = None,
        id: str | None = None,
    ) -> Fix:
        """Store a fix that a person wrote."""
        return self._call(op.WRITE_FIX, project, error=error, steps=steps, tool=tool, command=command, id=id)

    def remember(
        self,
        title: str,
        content: str,
        *,
        kind: NoteKind = "learning",
        verified: bool = False,
        context: str | None = None,
        category: str | None = None,
        evidence: Iterable[str] = (),
        supersedes: str | None = None,
        guard: Guard | None = None,
        project: str | None = None,
        id: str | None = None,
    ) -> Item:
        """Store a note. Unless it is `verified` it is proposed, and recall leaves it out until it is approved."""
        text = {"title": title, "content": content, "context": context, "category": category, "guard": guard}
        return self._call(
            op.WRITE_NOTE,
            project,
            kind=kind,
            verified=verified,
            evidence=evidence,
            supersedes=supersedes,
            id=id,
            **text,
        )

    def add_decision(
        self,
        tool: str,
        task: str,
        *,
        context: str | None = None,
        action: str | None = None,
        reasoning: str | None = None,
        source: str | None = None,
        ingest_id: str | None = None,
        project: str | None = None,
    ) -> IngestStatus:
        """Store what an agent decided. The reply's `entity_id` names it at once."""
        decision = {"tool": tool, "task": task, "context": context, "action": action, "reasoning": reasoning}
        sent = self._fields(
            project, entity_type="agent_decision", decision=decision, source=source, ingest_id=ingest_id
        )
        return self._backend.submit([Ingest.parse(sent)])[0]

    def conclude_decision(
        self, id: str, success: bool, *, quality: float | None = None, outcome: str | None = None
    ) -> Entity:
        """Say how a decision turned out, in place of anything said before."""
        return self._call(op.CONCLUDE_DECISION, id=id, success=success, quality=quality, outcome=outcome)

    def outcome(
        self,
        memory_id: str | None = None,
        success: bool | None = None,
        *,
        skill: str | None = None,
        prompt: str | None = None,
        quality: float | None = None,
        note: str | None = None,
        outcome_id: str | None = None,
        project: str | None = None,
    ) -> OutcomeReceipt:
        """Say whether a memory, a `skill` or a `prompt` worked. With an `outcome_id`, saying so twice counts once."""
        subject = {"memory_id": memory_id, "skill": skill, "prompt": prompt}
        said = {"success": success, "quality": quality, "note": note, "outcome_id": outcome_id}
        project = project or (None if memory_id else self._project)  # an id needs none
        return self._backend.call(op.RECORD_OUTCOME, NewOutcome.parse({"project": project, **subject, **said}))

    def edit(
        self,
        id: str,
        *,
        steps: Iterable[str] | None = None,
        status: Status | None = None,
        title: str | None = None,
        content: str | None = None,
        context: str | None = None,
        category: str | None = None,
        guard: Guard | None = None,
        proposed_guard: Guard | None = None,
        if_unchanged: str | None = None,
    ) -> Item:
        """Rewrite a memory, approve it or retire it."""
        text = {"title": title, "content": content, "context": context, "category": category, "guard": guard}
        return self._call(
            op.EDIT_ITEM,
            id=id,
            steps=steps,
            status=status,
            proposed_guard=proposed_guard,
            if_unchanged=if_unchanged,
            **text,
        )

    def forget(self, id: str) -> None:
        """Erase a memory or a record."""
        self._call(op.ERASE_ITEM, id=id)

    def forget_project(self, project: str) -> None:
        """Erase all that a project holds."""
        self._backend.call(op.ERASE_PROJECT, ProjectNamed.parse({"project": project}))

    def redact(self) -> Redacted:
        """Redact all that the tenant holds by today's rules. Ids, edits and outcomes stay."""
        return self._call(op.REDACT)

    def candidates(
        self, *, project: str | None = None, state: CandidateState = "open", limit: int = 20, cursor: str | None = None
    ) -> CandidatePage:
        """The chat threads that seem to hold a resolution, a decision or a how-to."""
        return self._call(op.LIST_CANDIDATES, project, state=state, limit=limit, cursor=cursor)

    def thread(self, id: str) -> Thread:
        """A thread with its messages, by a candidate's id or any message's."""
        return self._call(op.GET_THREAD, id=id)

    def promote(
        self,
        id: str,
        *,
        kind: Literal["fix", "procedure", NoteKind] | None = None,
        title: str | None = None,
        content: str | None = None,
        error: str | None = None,
        command: str | None = None,
        steps: Iterable[str] | None = None,
        verified: bool = True,
    ) -> Item:
        """Turn a thread into a memory that links to its messages. What is left out comes from its draft."""
        text = {"title": title, "content": content, "error": error, "command": command, "steps": steps}
        return self._call(op.PROMOTE, id=id, kind=kind, verified=verified, **text)

    def dismiss(self, id: str) -> CandidateThread:
        """Take a thread off the list of candidates for good."""
        return self._call(op.DISMISS, id=id)
