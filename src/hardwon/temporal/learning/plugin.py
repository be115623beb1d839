"""Put `AgentLearningWorkflow` and its activities on a worker."""

from collections.abc import Iterable, Mapping
from typing import Any

from temporalio.plugin import SimplePlugin

from hardwon.client import Memory
from hardwon.temporal.learning.activities import LearningActivities
from hardwon.temporal.learning.routes import Route, check_names
from hardwon.temporal.learning.workflow import AgentLearningWorkflow
from hardwon.temporal.memories import WorkerMemory


class LearningPlugin(SimplePlugin):
    """Serves `AgentLearningWorkflow` with these routes. Without a `memory`, it opens the environment's."""

    def __init__(self, routes: Iterable[Route | Mapping[str, Any]] = (), *, memory: Memory | None = None) -> None:
        checked = [Route.parse(route, f"routes[{index}]: ") for index, route in enumerate(routes)]
        check_names(checked)
        opened = WorkerMemory(memory)
        super().__init__(
            "hardwon.LearningPlugin",
            workflows=lambda own: list(dict.fromkeys([*(own or ()), AgentLearningWorkflow])),
            activities=LearningActivities(opened, checked).all,
            run_context=opened.in_use,
        )
