import asyncio
import json
from pathlib import Path

import pytest
from temporalio import activity
from temporalio.client import WorkflowFailureError, WorkflowHistory
from temporalio.exceptions import CancelledError
from temporalio.worker import Replayer

from hardwon import Memory
from hardwon.temporal import AgentLearningWorkflow, Assignment, LearningPlugin, MemoryPlugin
from tests.temporal.waiting import records_of, until
from tests.temporal.workflows import Child

pytestmark = pytest.mark.anyio

TASK = {"tool": "kubectl", "task": "debug-pod", "context": "CrashLoopBackOff"}
ROUTE = {"name": "look", "tool": "kubectl", "task": "debug-pod"}


def decisions(memory):
    return memory.query(entity_type="agent_decision", tool="kubectl").results


def returning(result, given=None):
    @activity.defn(name="debug")
    async def debug(assignment: Assignment):
        (given if given is not None else []).append(assignment)
        return result

    return debug


@pytest.fixture
def learning(worker, memory):
    def with_route(target, **parts):
        return worker(plugins=[LearningPlugin([ROUTE | target] if target else [], memory=memory)], **parts)

    return with_route


async def test_agent_learning_workflow_records_decision(learning, run, memory):
    async with learning({"activity": "debug"}, activities=[returning("restarted")]):
        result = await run(AgentLearningWorkflow.run, TASK)

    [decision] = decisions(memory)
    assert (decision.id, decision.tool, decision.action) == (result.decision_id, "kubectl", "look")
    assert (decision.success, decision.outcome) == (True, "restarted")
    assert "has not been tried" in decision.reasoning
    assert memory.prompts().count == 0


async def test_agent_learning_workflow_uses_context(learning, run, memory):
    for action, success in (("raise the limit", True), ("restart", False)):
        id = memory.add_decision(**TASK, action=action).entity_id
        memory.conclude_decision(id, success, outcome=f"after {action}")
    memory.add_decision("helm", "debug-pod")
    given = []

    async with learning({"activity": "debug"}, activities=[returning(None, given)]):
        await run(AgentLearningWorkflow.run, TASK)

    assert [(one.action, one.success, one.outcome) for one in given[0].past_decisions] == [
        ("restart", False, "after restart"),
        ("raise the limit", True, "after raise the limit"),
    ]


async def test_a_prompt_and_a_skill_that_were_used_are_counted(learning, run, memory):
    memory.put_skill("read-logs", "Read a pod's logs", steps=["kubectl logs POD"])
    report = {"success": True, "quality": 0.5, "prompt": "triage"}

    async with learning({"activity": "debug", "skill": "read-logs"}, activities=[returning(report)]):
        result = await run(AgentLearningWorkflow.run, TASK)

    [prompt], skill = memory.prompts().prompts, memory.skill("read-logs")
    assert (prompt.name, prompt.usage_count, prompt.avg_quality) == ("triage", 1, 0.5)
    assert (skill.invocation_count, skill.success_rate, result.unrecorded) == (1, 1, [])


async def test_a_refusal_is_noted_and_not_retried(learning, run, memory):
    async with learning({"activity": "debug"}, activities=[returning(True)]):
        result = await run(AgentLearningWorkflow.run, TASK | {"skill": "unheard-of"})

    [refusal] = result.unrecorded
    assert refusal.startswith("UpdateSkillStatsActivity: NotFoundError")
    assert decisions(memory)[0].success


async def test_a_child_that_fails_is_an_outcome(learning, run, memory):
    async with learning({"workflow": "Child"}, workflows=[Child]):
        failed = await run(AgentLearningWorkflow.run, TASK | {"context": "broken"})
        worked = await run(AgentLearningWorkflow.run, TASK)

    assert (failed.success, failed.outcome) == (False, "Unschedulable: the node pool is drained")
    assert (worked.success, worked.quality, worked.outcome) == (True, 0.8, "saw 1 decisions")
    await records_of(memory)
    assert [error.error for error in memory.errors().errors] == [failed.outcome]


async def test_without_a_route_it_fails_and_says_how_to_add_one(learning, run, memory):
    async with learning(None):
        result = await run(AgentLearningWorkflow.run, TASK | {"prompt": "triage"})

    assert (result.success, result.route) == (False, None)
    assert "--routes FILE" in decisions(memory)[0].outcome
    assert memory.prompts().count == 0


async def test_bad_input_fails_the_run_and_names_the_field(learning, run):
    async with learning(None):
        with pytest.raises(WorkflowFailureError) as failure:
            await run(AgentLearningWorkflow.run, {"tool": "kubectl"})

    assert failure.value.cause.message == "input: task: Field required"


async def test_a_cancelled_run_records_no_outcome(learning, start, memory, tmp_path):
    async with learning({"command": ["sh", "-c", "touch began; sleep 60"], "cwd": tmp_path}):
        handle = await start(AgentLearningWorkflow.run, TASK)
        await until((tmp_path / "began").exists)
        await handle.cancel()
        with pytest.raises(WorkflowFailureError) as failure:
            await asyncio.wait_for(handle.result(), 30)

    assert isinstance(failure.value.cause, CancelledError)
    assert decisions(memory) == []


@pytest.mark.parametrize("cache", [0])
async def test_writes_whose_replies_were_lost_count_once(worker, run):
    class Forgetful(Memory):
        lost = set()

        def _lose(self, name, reply):
            if name not in self.lost:
                self.lost.add(name)
                raise ConnectionError(name)
            return reply

        def add_decision(self, **fields):
            return self._lose("decision", super().add_decision(**fields))

        def outcome(self, **fields):
            return self._lose("prompt", super().outcome(**fields))

    with Forgetful() as memory:
        routes = [ROUTE | {"command": ["true"], "prompt": "triage"}]
        async with worker(plugins=[LearningPlugin(routes, memory=memory)]):
            await run(AgentLearningWorkflow.run, TASK)

        assert memory.lost == {"decision", "prompt"}
        assert (len(decisions(memory)), memory.prompts().prompts[0].usage_count) == (1, 1)


async def test_a_recorded_history_replays():
    recorded = json.loads(Path(__file__).with_name("learning-history.json").read_text())

    replay = await Replayer(workflows=[AgentLearningWorkflow]).replay_workflow(WorkflowHistory.from_json("w", recorded))

    assert replay.replay_failure is None


@pytest.mark.parametrize("cache", [0])
@pytest.mark.parametrize("routes", [None, [ROUTE | {"command": ["true"]}]])
async def test_a_worker_may_list_the_workflow_beside_its_plugins(worker, run, memory, routes):
    plugins = [MemoryPlugin(memory), *([LearningPlugin(routes, memory=memory)] if routes else [])]

    async with worker(workflows=[AgentLearningWorkflow], plugins=plugins):
        result = await run(AgentLearningWorkflow.run, TASK)

    assert [(one.id, one.success) for one in decisions(memory)] == [(result.decision_id, bool(routes))]
