"""The workflow's activities. Each write's id comes from the workflow run, so that a retry counts once."""

from collections.abc import Callable, Sequence
from typing import Any

from temporalio import activity

from hardwon.client import Memory
from hardwon.learn.words import shorten
from hardwon.model.search import Result
from hardwon.temporal.learning.choosing import TEXT_LENGTH, choose, most_relevant
from hardwon.temporal.learning.commands import run_command
from hardwon.temporal.learning.reports import ending
from hardwon.temporal.learning.routes import Route
from hardwon.temporal.learning.shapes import Assignment, Choice, Concluded, Decided, PastDecision, Task, TaskResult, Use
from hardwon.temporal.memories import WorkerMemory

_SEARCHED = 200


class LearningActivities:
    def __init__(self, memory: WorkerMemory, routes: Sequence[Route]) -> None:
        self._memory = memory
        self._routes = routes

    @property
    def all(self) -> list[Callable[..., Any]]:
        doing = (self.query_past_decisions, self.choose_route, self.run_command)
        keeping = (self.record_decision, self.record_outcome, self.record_transcript)
        return [*doing, *keeping, self.update_prompt_stats, self.update_skill_stats]

    @activity.defn(name="QueryPastDecisionsActivity")
    async def query_past_decisions(self, task: Task) -> list[PastDecision]:
        return await self._memory.call(lambda memory: most_relevant(task, _decisions(memory, task)))

    @activity.defn(name="ChooseRouteActivity")
    async def choose_route(self, task: Task, past: list[PastDecision] | None) -> Choice:
        """An activity, so that a run replays after the routes have changed."""
        return choose(task, self._routes, past)

    @activity.defn(name="RunCommandActivity")
    async def run_command(self, name: str, assignment: Assignment) -> TaskResult:
        for route in self._routes:
            if route.name == name and route.command:
                return await run_command(route, assignment)
        return TaskResult(
            False, f"This worker has no command named {name}: give all workers of a queue the same routes."
        )

    @activity.defn(name="RecordDecisionActivity")
    async def record_decision(self, decided: Decided) -> str:
        source, id = _source(), _id("decision")
        status = await self._memory.call(
            lambda memory: memory.add_decision(**vars(decided), source=source, ingest_id=id)
        )
        return status.entity_id or ""

    @activity.defn(name="RecordOutcomeActivity")
    async def record_outcome(self, end: Concluded) -> None:
        await self._memory.call(
            lambda memory: memory.conclude_decision(
                end.decision_id, end.success, quality=end.quality, outcome=end.outcome
            )
        )

    @activity.defn(name="RecordTranscriptActivity")
    async def record_transcript(self, task: Task, report: TaskResult, decision_id: str) -> None:
        """It joins the run of the decision with this id."""
        asked = {"role": "user", "text": f"{task.task}\n{task.context}".strip(), "key": "task"}
        named = {"source": _source(), "ingest_id": _id("transcript"), "run_id": decision_id, "project": task.project}
        ingest = named | {"records": [asked, *report.records], "success": report.success, "no_lessons": True}
        await self._memory.call(lambda memory: memory.ingest_many([ingest], wait=False))

    @activity.defn(name="UpdatePromptStatsActivity")
    async def update_prompt_stats(self, use: Use) -> None:
        await self._count("prompt", use)

    @activity.defn(name="UpdateSkillStatsActivity")
    async def update_skill_stats(self, use: Use) -> None:
        await self._count("skill", use)

    async def _count(self, kind: str, use: Use) -> None:
        named: dict[str, Any] = {kind: use.name, "outcome_id": _id(kind), "project": use.project}
        await self._memory.call(lambda memory: memory.outcome(success=use.success, quality=use.quality, **named))


def _decisions(memory: Memory, task: Task) -> list[PastDecision]:
    """The tool's newest, and where there are more, the most similar too."""

    def search(words: str | None) -> list[Result]:
        found = memory.query(words, entity_type="agent_decision", tool=task.tool, project=task.project, limit=_SEARCHED)
        return found.results

    newest = search(None)
    similar = search(f"{task.task} {task.context}"[:TEXT_LENGTH]) if len(newest) == _SEARCHED else []
    return [_past(one) for one in {one.id: one for one in (*newest, *similar)}.values()]


def _past(found: Result) -> PastDecision:
    texts = {name: shorten(getattr(found, name) or "", TEXT_LENGTH) for name in ("task", "context", "action")}
    return PastDecision(
        id=found.id,
        reasoning=shorten(found.reasoning or "", TEXT_LENGTH),
        outcome=ending(found.outcome or "", TEXT_LENGTH),
        success=found.success,
        quality=found.quality,
        timestamp=found.timestamp.isoformat(timespec="microseconds"),
        **texts,
    )


def _source() -> str:
    return f"temporal:workflow/{activity.info().workflow_id}"


def _id(part: str) -> str:
    return f"{activity.info().workflow_run_id}:{part}"
