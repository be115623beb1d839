"""One line that gives a worker a memory."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from temporalio.plugin import SimplePlugin
from temporalio.worker import WorkerConfig

from hardwon.client import Memory
from hardwon.formats.temporal import Recording
from hardwon.temporal.learning.activities import LearningActivities
from hardwon.temporal.learning.plugin import LearningPlugin
from hardwon.temporal.learning.workflow import AgentLearningWorkflow
from hardwon.temporal.memories import WorkerMemory
from hardwon.temporal.recording.advisor import Advisor
from hardwon.temporal.recording.interceptor import Watching
from hardwon.temporal.recording.outbox import Outbox, Seen
from hardwon.temporal.recording.recall import RecallActivities

_PATIENCE = 10.0
"""How long a worker that stops waits for its last attempts to be stored."""


class MemoryPlugin(SimplePlugin):
    """Records every attempt at an activity, and logs the known fix of one that fails.

    Without a `memory`, it opens the environment's. `exclude` names activities to leave out, with `*` for any text.
    Without `payloads`, arguments and results are left out.
    """

    def __init__(self, memory: Memory | None = None, *, exclude: Iterable[str] = (), payloads: bool = True) -> None:
        self._memory = WorkerMemory(memory)
        self._recording = Recording((exclude,) if isinstance(exclude, str) else tuple(exclude), payloads)
        self._couriers: list[tuple[Outbox, Advisor]] = []
        watching = Watching(self._recording, self._pass_on)
        super().__init__("hardwon.MemoryPlugin", interceptors=[watching], run_context=self._running)

    def configure_worker(self, config: WorkerConfig) -> WorkerConfig:
        """A worker of workflows alone must not begin to take other workers' activities from its queue."""
        config = super().configure_worker(config)
        own = list(config.get("activities") or ())
        plugins = [self, *config["client"].config()["plugins"], *(config.get("plugins") or ())]
        is_served = any(isinstance(plugin, LearningPlugin) for plugin in plugins)
        if AgentLearningWorkflow in (config.get("workflows") or ()) and not is_served:
            own += LearningActivities(self._memory, ()).all  # or it would wait for them for ever
        # A later plugin may yet bring activities, and those must be polled for.
        is_last = plugins[-1] is self
        if config.get("workflows") and (own or is_last):
            recall = RecallActivities(self._memory)
            config["activities"] = [*own, recall.context, recall.brief]
            config["no_remote_activities"] = config.get("no_remote_activities", False) or not own
        return config

    def _pass_on(self, seen: Seen) -> None:
        outbox, advisor = self._couriers[0]
        outbox.add(seen)
        if seen.attempt.error:
            advisor.add(seen)

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[None]:
        """Each worker brings a pair of threads, and the oldest pair serves them all."""
        async with self._memory.in_use():
            self._couriers.append((Outbox(self._memory, self._recording), Advisor(self._memory, self._recording)))
            try:
                yield
            finally:
                await asyncio.gather(*(asyncio.to_thread(one.close, _PATIENCE) for one in self._couriers.pop()))
