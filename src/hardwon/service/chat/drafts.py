"""Have a model draft a thread's promotion."""

from hardwon.model.access import Caller
from hardwon.model.chat import CandidateThread
from hardwon.model.fields import Named
from hardwon.model.thread_drafts import ThreadAnswer, ThreadPrompt
from hardwon.store.database import Database


class ThreadDrafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def prompt(self, caller: Caller, sent: Named) -> ThreadPrompt:
        """The prompt."""
        raise NotImplementedError

    def draft(self, caller: Caller, sent: ThreadAnswer) -> CandidateThread:
        """The answer."""
        raise NotImplementedError
