import asyncio
import sys

import pytest

from hardwon.temporal import LearningPlugin
from tests.servers.programs import free_port

TASK = '{"tool": "kubectl", "task": "debug-pod"}'


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["{tool"], "it is not JSON"),
        (["[1]"], "expected a JSON object"),
        (['{"tool": "kubectl"}'], "task: Field required"),
        (['{"tool": "kubectl", "task": "a", "contxt": "b"}'], "did you mean 'context'"),
        (["{tool:", "kubectl}"], "single quotes"),
    ],
)
def test_bad_input_gets_one_line(mem, words, cause, monkeypatch):
    monkeypatch.setenv("TEMPORAL_HOSTPORT", f"127.0.0.1:{free_port()}")

    [line] = mem.refuses("temporal", "start", "--input", *words).splitlines()

    assert line.startswith("mem: --input: ")
    assert cause in line


@pytest.mark.parametrize("command", [["worker"], ["start", "--input", TASK], ["import"]])
def test_an_unreachable_server_gets_one_line(mem, command, monkeypatch):
    address = f"127.0.0.1:{free_port()}"
    monkeypatch.setenv("TEMPORAL_HOSTPORT", address)

    [line] = mem.refuses("temporal", *command).splitlines()

    assert f"no Temporal server answers at {address}" in line


@pytest.mark.parametrize("command", [["worker"], ["start", "--input", TASK], ["import"]])
def test_the_sdks_setting_chooses_the_namespace(mem, queue, command, monkeypatch):
    monkeypatch.setenv("TEMPORAL_NAMESPACE", "nowhere")

    [line] = mem.refuses("temporal", *command).splitlines()

    assert "nowhere" in line


def test_a_bad_query_ends_a_follower(mem, queue):
    assert "Colour" in mem.refuses("temporal", "import", "--follow", "--query", "Colour = 'red'")


def test_without_the_extra_it_says_what_to_install(mem, monkeypatch):
    monkeypatch.setitem(sys.modules, "temporalio", None)

    assert "hardwon[temporal]" in mem.refuses("temporal", "worker")


@pytest.mark.anyio
@pytest.mark.parametrize("cache", [0])
@pytest.mark.parametrize("task", [TASK, "{tool:kubectl,task:debug-pod}"], ids=["json", "as sh leaves it"])
async def test_the_starter_names_the_project(mem, worker, memory, task):
    async with worker(plugins=[LearningPlugin(memory=memory)]):
        ended = await asyncio.to_thread(mem.json, "temporal", "start", "--input", task, "--project", "shop")

    assert memory.get(ended["result"]["decision_id"]).project == "shop"
