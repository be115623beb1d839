"""Fetch the prompts that wait for a model from the service, and hand it the answers."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from hardwon.distiller.choice import Choice
from hardwon.model import operations as op
from hardwon.model.access import DEFAULT_TENANT
from hardwon.model.chat import CandidateFilter
from hardwon.model.distillations import Distillation
from hardwon.model.distilling import BatchAnswer, BatchRequest, UnreadFilter
from hardwon.model.fields import Named
from hardwon.model.operations import Operation, Reply, Sent
from hardwon.model.problems import NotFoundError
from hardwon.model.thread_drafts import ThreadAnswer
from hardwon.settings import Settings

MOST_THREADS = 500
"""In one reading."""


class Call(Protocol):
    def __call__(self, operation: Operation[Sent, Reply], sent: Sent, /) -> Reply: ...


@dataclass(frozen=True)
class Prompt:
    id: str
    text: str
    turns: int
    store_answer: Callable[[str], Distillation]


@dataclass
class Prompts:
    """Those of one tenant of one store."""

    call: Call
    location: str
    choice: Choice
    project: str | None = None
    with_threads: bool = False
    """Even if the choice is without them."""
    tenant: str = field(default_factory=lambda: Settings.read().tenant or DEFAULT_TENANT)

    @property
    def store(self) -> str:
        """Its name in the ledger."""
        return self.location if self.tenant == DEFAULT_TENANT else f"{self.location} ({self.tenant})"

    def waiting(self, *, with_prompt: bool = False) -> Distillation:
        """It takes nothing from other readers."""
        unread = self.call(op.COUNT_UNREAD, UnreadFilter.parse(self._wanted | {"with_prompt": with_prompt}))
        threads = [prompt.text for id in self._undrafted() if (prompt := self._if_still_there(id))]
        more = {
            "calls": unread.calls + len(threads),
            "characters": unread.characters + sum(map(len, threads)),
            "first_prompt": unread.first_prompt or (threads[0] if threads and with_prompt else None),
        }
        return Distillation(unread=unread.model_copy(update=more), undrafted=len(threads))

    def next(self, reader: str, passed_over: Collection[str]) -> Prompt | None:
        """People's turns come before chat threads."""
        request = BatchRequest.parse(self._wanted | {"reader": reader, "passed_over": list(passed_over)[-1000:]})
        if batch := self.call(op.NEXT_BATCH, request).batch:
            return Prompt(batch.id, batch.prompt, batch.turns, lambda answer: self._answer_batch(batch.id, answer))
        for id in [id for id in self._threads_left if id not in passed_over]:
            self._threads_left.remove(id)
            if prompt := self._if_still_there(id):
                return prompt
        return None

    def for_thread(self, id: str) -> Prompt:
        asked = self.call(op.GET_THREAD_PROMPT, Named.parse({"id": id}))

        def store_answer(answer: str) -> Distillation:
            self.call(op.DRAFT_THREAD, ThreadAnswer.parse({"id": id, "answer": answer, "version": asked.version}))
            return Distillation(threads=1)

        return Prompt(id, asked.prompt, 1, store_answer)

    @property
    def _wanted(self) -> dict[str, object]:
        return {"project": self.project, "most_characters": self.choice.most_characters}

    @cached_property
    def _threads_left(self) -> list[str]:
        return self._undrafted()

    def _answer_batch(self, id: str, answer: str) -> Distillation:
        return Distillation(**dict(self.call(op.ANSWER_BATCH, BatchAnswer.parse({"id": id, "answer": answer}))))

    def _if_still_there(self, id: str) -> Prompt | None:
        try:
            return self.for_thread(id)
        except NotFoundError:
            return None

    def _undrafted(self) -> list[str]:
        if not (self.with_threads or self.choice.threads):
            return []
        wanted = CandidateFilter.parse({"project": self.project, "undrafted": True, "limit": MOST_THREADS})
        return [one.id for one in self.call(op.LIST_CANDIDATES, wanted).candidates]
