"""The worker, the starter and the service as their users run them."""

import asyncio
import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers.hardwon import Daemon
from tests.servers.programs import free_port, program
from tests.temporal.waiting import until

pytestmark = pytest.mark.anyio

TASK = {"tool": "kubectl", "task": "debug-pod", "context": "CrashLoopBackOff"}


def routes_file(folder, script, **options):
    route = {"name": "look", "task": "debug-pod", "command": ["sh", "-c", script], **options}
    (folder / "routes.json").write_text(json.dumps({"routes": [route]}))
    return folder / "routes.json"


def test_worker_then_starter_then_curl_returns_the_decision(queue, serving, monkeypatch):
    monkeypatch.setenv("MEM_PROJECT", "poimen")
    with serving() as (url, _):
        monkeypatch.setenv("MEMORY_SERVICE_URL", url)
        with Daemon("temporal", "worker") as worker:
            starter = f"{shlex.quote(sys.executable)} -m hardwon temporal start --workflow AgentLearningWorkflow"
            unquoted = json.dumps(TASK, separators=(",", ":"))
            said = subprocess.check_output(["bash", "-c", f"{starter} --input {unquoted}"], text=True, timeout=60)
        question = '{"query":"agent_decision kubectl","project":"poimen"}'
        answer = json.loads(subprocess.check_output([program("curl"), "-s", f"{url}/memory/query", "-d", question]))

    decision = answer["results"][0]
    assert {name: decision[name] for name in TASK} == TASK
    assert (decision["entity_type"], decision["id"]) == ("agent_decision", said.splitlines()[-1])
    assert worker.returncode == 0


async def test_with_the_service_down_the_task_runs_and_is_recorded_later(queue, start, memory, tmp_path, monkeypatch):
    port = free_port()
    with monkeypatch.context() as remote:
        remote.setenv("MEMORY_SERVICE_URL", f"http://127.0.0.1:{port}")
        worker = Daemon("temporal", "worker", "--routes", routes_file(tmp_path, "echo once >> ran"))
    with worker:
        handle = await start("AgentLearningWorkflow", TASK)
        await until((tmp_path / "ran").exists)
        with Daemon("serve", "--port", port):
            result = await asyncio.wait_for(handle.result(), 90)

    [decision] = memory.query(entity_type="agent_decision").results
    assert (decision.id, decision.success, result["unrecorded"]) == (result["decision_id"], True, [])
    assert "the memory did not answer" in decision.reasoning
    assert (tmp_path / "ran").read_text() == "once\n"


async def test_killing_the_worker_leaves_one_decision_and_one_outcome(queue, start, memory, tmp_path):
    routes = routes_file(tmp_path, "test -e began || { touch began; sleep 1; }", timeout=2, attempts=2)
    with Daemon("temporal", "worker", "--routes", routes) as doomed:
        handle = await start("AgentLearningWorkflow", TASK)
        await until((tmp_path / "began").exists)
        doomed.kill()
    with Daemon("temporal", "worker", "--routes", routes):
        await asyncio.wait_for(handle.result(), 90)

    [decision] = memory.query(entity_type="agent_decision").results
    assert [outcome.success for outcome in memory.get(decision.id).outcomes] == [True]


def test_the_example_leaves_the_route_that_fails(queue):
    example = Path(__file__).parents[2] / "examples/temporal/learn_a_route.py"

    *runs, learned = subprocess.check_output([sys.executable, example], text=True, timeout=120).splitlines()

    routes = [line.split()[1] for line in runs]
    assert len(routes) == 20
    assert 1 <= routes.count("from-mirror") <= 4
    assert learned.endswith("run sh fetch-report.sh --from origin")
