"""Pass a question to recall, redacted, with a source of what its caller may read."""

from hardwon.learn.recalled import without_recalled
from hardwon.model.access import Caller
from hardwon.model.briefs import Brief, BriefRequest
from hardwon.model.context import Context, Question
from hardwon.recall import answering, briefing
from hardwon.recall.embedding import Embedder
from hardwon.redaction import redact, redact_step
from hardwon.service.access import read_scope
from hardwon.service.asking.finder import Finder, ends_of
from hardwon.service.asking.sources import StoredAdvice, StoredAnswers
from hardwon.service.commands.use_cases import Commands
from hardwon.service.kinds import Kinds
from hardwon.store.database import Database


class Answers:
    def __init__(self, database: Database, embedder: Embedder, kinds: Kinds, commands: Commands) -> None:
        self._database = database
        self._embedder = embedder
        self._kinds = kinds
        self._commands = commands

    def answer(self, caller: Caller, question: Question) -> Context:
        """What fixed this error, or a similar one, and what notes and docs say of it."""
        finder = Finder(self._database, self._embedder)
        source = StoredAnswers(self._database, finder, read_scope(caller, question.project))
        others = StoredAnswers(self._database, finder, read_scope(caller, None), beside=question.project)
        # Redacted as the stored errors were, so that one with a secret in it is still the same error.
        command, error = redact_step(question.command, question.error)
        clean = {"error": error, "command": command, "tool": redact(question.tool or "")}
        is_wide = question.widen and question.project
        return answering.answer(question.model_copy(update=clean), source, others if is_wide else None)

    def brief(self, caller: Caller, wanted: BriefRequest) -> Brief:
        """What to know before a task. Without a task, the project's standing advice."""
        finder = Finder(self._database, self._embedder)
        scope = read_scope(caller, wanted.project)
        source = StoredAdvice(self._database, finder, scope, self._kinds, self._commands, wanted.run_id)
        task = ends_of(without_recalled(redact(wanted.task)).strip()) if wanted.task and wanted.task.strip() else None
        return briefing.brief(task, wanted.max_tokens, source)
