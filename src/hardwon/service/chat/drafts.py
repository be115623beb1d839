"""Have a model draft a thread's promotion. The caller runs the model."""

from collections.abc import Sequence

from hardwon.learn.threads import Post
from hardwon.learn.threads.model_answer import draft_from
from hardwon.learn.threads.model_prompt import prompt_for
from hardwon.learn.words import digest
from hardwon.model.access import Caller
from hardwon.model.chat import CandidateThread
from hardwon.model.fields import Named
from hardwon.model.problems import ConflictError
from hardwon.model.thread_drafts import ThreadAnswer, ThreadPrompt
from hardwon.service.access import must_curate
from hardwon.service.chat.messages import posts_of
from hardwon.service.chat.threads import reach_thread
from hardwon.store import threads
from hardwon.store.database import Database


class ThreadDrafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def prompt(self, caller: Caller, sent: Named) -> ThreadPrompt:
        """What to ask a model about a thread. It needs full rights, as storing the answer does."""
        must_curate(caller)
        with self._database.read() as connection:
            posts = posts_of([one.entity for one in reach_thread(connection, caller, sent.id)[1]])
        return ThreadPrompt(prompt=prompt_for(posts), version=_version(posts))

    def draft(self, caller: Caller, sent: ThreadAnswer) -> CandidateThread:
        """Store a model's answer as the thread's draft, less whatever no message holds."""
        must_curate(caller)
        with self._database.write(caller.tenant) as connection:
            thread, messages = reach_thread(connection, caller, sent.id)
            posts = posts_of([one.entity for one in messages])
            if sent.version not in (None, _version(posts)):
                raise ConflictError("the thread has changed since its prompt was written: ask the model again")
            # The answer needs no redacting: only the words of stored messages get into the draft.
            drafted = thread.model_copy(update={"draft": draft_from(sent.answer, posts)})
            threads.save_drafted(connection, caller.tenant, drafted)
        return drafted


def _version(posts: Sequence[Post]) -> str:
    return digest(*(part for post in posts for part in (post.author, post.text)))[:20]
