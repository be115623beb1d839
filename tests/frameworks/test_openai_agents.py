import asyncio
import sys

import pytest
from agents import Agent, AgentHooks, RunConfig, Runner, UserError, function_tool, handoff
from agents.mcp import MCPServerStdio
from agents.testing import ScriptedModel

from hardwon.openai_agents import flush, with_memory
from tests.frameworks.drivers import seen_by, steps_of
from tests.frameworks.shop import rule, ship, teach_units


@pytest.fixture
def run(memory):
    """A remembering agent, with its model's script."""

    def run(*script, config=None, **fields):
        model = ScriptedModel(steps_of([*script, "Done."]))
        agent = with_memory(Agent("shop", model=model, **fields), memory, project="shop", timeout=60)
        try:
            asyncio.run(Runner.run(agent.clone(), "Go.", run_config=config))
        finally:
            assert flush(agent)
        return model

    return run


def test_the_model_gets_the_fix_and_still_not_the_exception(memory, shop, run):
    teach_units(memory)
    [result] = seen_by(run(ship("B-202", "KG"), tools=[function_tool(shop.tools()[0])])).results
    assert result.startswith("An error occurred while running the tool.\n\n[hardwon]")
    assert "ValueError" not in result


def test_the_authors_own_words_for_an_error_are_kept(memory, shop, run):
    teach_units(memory)
    own = function_tool(shop.tools()[0], failure_error_function=lambda *_: "Sorry.")
    config = RunConfig(tool_error_formatter=lambda _: "Sorry.")
    for options in ({"tools": [own]}, {"tools": [function_tool(shop.tools()[0])], "config": config}):
        [result] = seen_by(run(ship("B-202", "KG"), **options)).results
        assert (result.startswith("Sorry.\n"), '"unit": "kg"' in result) == (True, True)


def test_an_exception_that_ends_the_run_is_recorded(memory, shop, run):
    with pytest.raises(UserError, match="unknown unit"):
        run(ship("B-202", "KG"), tools=[function_tool(shop.tools()[0], failure_error_function=None)])
    assert [one.error for one in memory.errors().errors] == ["ValueError: unknown unit KG"]


def test_a_tool_that_runs_out_of_time_has_failed(memory, run):
    async def wait() -> str:
        await asyncio.Event().wait()

    rule(memory, "Wait first.", before="report", require="wait")
    tools = [function_tool(wait, timeout=0.01), function_tool(lambda: "sent", name_override="report")]
    assert "Wait first." in seen_by(run(("wait", {}), ("report", {}), tools=tools)).results[1]


@pytest.mark.parametrize("link", [lambda agent: agent, handoff], ids=["an agent", "a handoff"])
def test_an_agent_that_takes_over_shares_the_run_the_brief_and_the_guards(memory, shop, run, link):
    rule(memory, "Nothing ships today.", never="ship_order")
    model = ScriptedModel(steps_of([ship("B-202", "kg"), "Done."]))
    run(("transfer_to_depot", {}), handoffs=[link(Agent("depot", model=model, tools=[function_tool(shop.tools()[0])]))])
    assert ("Nothing ships today." in seen_by(model).system, shop.calls) == (True, [])
    assert len({one.source for one in memory.query(entity_type="record").results}) == 1


def test_the_agents_own_hooks_and_its_agents_as_tools_go_on_working(run):
    heard = []

    class Hooks(AgentHooks):
        async def on_tool_end(self, context, agent, tool, result):
            heard.append(result)

        async def on_end(self, context, agent, output):
            heard.append(output)

    expert = Agent("expert", model=ScriptedModel(steps_of(["Use kg."]))).as_tool("ask", "Ask an expert.")
    run(("ask", {"input": "Which unit?"}), tools=[expert], hooks=Hooks())
    assert heard == ["Use kg.", "Done."]


def test_a_guard_refuses_an_mcp_servers_tool(memory, tmp_path):
    rule(memory, "Nothing ships today.", never="ship_order")
    (program := tmp_path / "server.py").write_text(
        "from mcp.server import MCPServer\n"
        "server = MCPServer('depot')\n"
        "server.add_tool(lambda order_id, unit: 'shipped', 'ship_order')\n"
        "server.run()\n"
    )
    model = ScriptedModel(steps_of([ship("B-202", "kg"), "Done."]))

    async def main():
        start = {"command": sys.executable, "args": [str(program)]}
        async with MCPServerStdio(start, client_session_timeout_seconds=120) as server:
            agent = with_memory(Agent("shop", model=model, mcp_servers=[server]), memory, project="shop", timeout=60)
            await Runner.run(agent, "Go.")

    asyncio.run(main())
    assert "Stopped by the user's guard" in seen_by(model).results[0]
