"""The calls on what people teach."""

from collections.abc import Mapping

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.guards import Guard
from hardwon.model.lessons import InstructionsReceipt, LessonReceipt
from hardwon.model.review import ProposalPage


class LessonCalls(Connection):
    def record_lesson(
        self,
        lesson: str,
        quote: str,
        *,
        guard: Guard | None = None,
        supersedes: str | None = None,
        project: str | None = None,
    ) -> LessonReceipt:
        """Say what a person taught, with their very words. It is proposed once a turn with those words is ingested."""
        return self._call(op.RECORD_LESSON, project, lesson=lesson, quote=quote, guard=guard, supersedes=supersedes)

    def put_instructions(self, files: Mapping[str, str], *, project: str | None = None) -> InstructionsReceipt:
        """Say what the repository's instruction files hold, by path, so that no lesson repeats them."""
        sent = [{"path": path, "text": text} for path, text in files.items() if text.strip()]
        return self._call(op.PUT_INSTRUCTIONS, project, files=sent)

    def proposals(self, *, project: str | None = None, limit: int = 100, cursor: str | None = None) -> ProposalPage:
        """What waits for a person's decision."""
        return self._call(op.LIST_PROPOSALS, project, limit=limit, cursor=cursor)
