import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, interrupt

from hardwon.langchain import MemoryMiddleware
from tests.frameworks.drivers import ChatModel, LangChain
from tests.frameworks.shop import edit, rule, ship, teach_units


@pytest.fixture
def middleware(memory):
    made = MemoryMiddleware(memory, project="shop", timeout=60)
    yield made
    assert made.flush()


def test_an_exception_still_ends_the_run_and_carries_the_fix_as_a_note(memory, middleware, shop):
    teach_units(memory)
    agent = create_agent(ChatModel().enqueue([ship("B-202", "KG")]), shop.tools(), middleware=[middleware])
    with pytest.raises(ValueError, match="unknown unit KG") as raised:
        agent.invoke({"messages": "Ship B-202."})
    assert '"unit": "kg"' in raised.value.__notes__[0]


def test_a_graph_of_ones_own_is_given_fixes_and_guards_through_its_tool_node(memory, middleware, shop):
    teach_units(memory, "Error: ValueError('unknown unit KG')\n Please fix your mistakes.")
    rule(memory, "Orders stay as they are.", never="edit_order")
    tools = ToolNode(shop.tools(), handle_tool_errors=True, wrap_tool_call=middleware.wrap_tool_call)
    graph = StateGraph(MessagesState).add_node("tools", tools).add_edge(START, "tools").compile()
    calls = [{"id": name, "name": name, "args": args} for name, args in (ship("B-202", "KG"), edit("B-202"))]
    *_, shipped, edited = graph.invoke({"messages": [("user", "Go."), AIMessage("", tool_calls=calls)]})["messages"]
    assert '"unit": "kg"' in shipped.text
    assert ("Orders stay as they are." in edited.text, shop.calls) == (True, ["ship_order"])


def test_an_interrupt_is_no_failure_and_the_turn_is_recorded_once(memory, middleware):
    def approve() -> str:
        """Ask a person."""
        return interrupt("May I?")

    model = ChatModel().enqueue([("approve", {}), "Done."])
    agent = create_agent(model, [approve], middleware=[middleware], checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "7"}}
    agent.invoke({"messages": "Ask first."}, thread)
    agent.invoke(Command(resume="yes"), thread)
    assert middleware.flush()
    assert (len(memory.query(entity_type="record").results), memory.errors().errors) == (3, [])


def test_what_another_process_has_shown_is_not_shown_again(memory, shop):
    lock = [edit("A-101"), ("unlock_order", {"order_id": "A-101"}), edit("A-101")]
    first, second = (LangChain(shop.tools(), memory, project="shop", timeout=60) for _ in range(2))
    first.run("Change A-101.", *lock)
    assert first.flush()
    first.run("Change B-202.", edit("B-202"))
    second.history = first.history
    seen = second.run("Again.", edit("B-202"), goes_on=True)
    assert ["unlock_order" in result for result in seen.results] == [True, False]
    assert (first.flush(), second.flush()) == (True, True)
