"""The calls that have a model read. The model runs on this side, whether the store is embedded or served."""

import math
import time
from collections.abc import Callable

from hardwon.client.connection import Connection
from hardwon.model import operations as op
from hardwon.model.chat import Thread
from hardwon.model.distillations import Distillation
from hardwon.model.status import StoreStatus

_LOOK_SECONDS = 0.5
_STALLED_SECONDS = 60


class DistillCalls(Connection):
    def distill(
        self,
        *,
        project: str | None = None,
        threads: bool = False,
        dry_run: bool = False,
        on_call: Callable[[Distillation], None] | None = None,
    ) -> Distillation:
        """Have the model that the user named read what is unread. What it could not read is in the reply."""
        from hardwon.distiller import choice, ledger, prompts, reading  # most programs never distil

        chosen = choice.current() if dry_run else choice.required()
        unread = prompts.Prompts(self._backend.call, self.location, chosen, project or self._project, threads)
        self._wait_for_learning()
        if dry_run:
            return unread.waiting(with_prompt=True)
        with ledger.held_ledger(wait=True) as held:
            return reading.Reading(held, unread).read_all(on_call=on_call)

    def draft_thread(self, id: str) -> Thread:
        """Have that model draft a chat thread's promotion, by a candidate's id or any message's."""
        from hardwon.distiller import choice, ledger, prompts, reading

        unread = prompts.Prompts(self._backend.call, self.location, choice.required())
        with ledger.held_ledger(wait=True) as held:
            reading.Reading(held, unread).read(unread.for_thread(id))
        return self._call(op.GET_THREAD, id=id)

    def _wait_for_learning(self) -> None:
        """A run's turns are found when it is learned. A queue that gets no shorter is not waited for."""
        fewest, deadline = math.inf, math.inf
        while (left := unlearned_runs(self._call(op.STATUS))) and time.monotonic() < deadline:
            if left < fewest:
                fewest, deadline = left, time.monotonic() + _STALLED_SECONDS
            self._backend.start_learning()
            self._closed.wait(_LOOK_SECONDS)


def unlearned_runs(status: StoreStatus) -> int:
    return status.runs_to_relearn + status.jobs.get("pending", 0) + status.jobs.get("processing", 0)
