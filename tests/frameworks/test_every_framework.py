"""What all three integrations do."""

import importlib
import sys
import threading

import pytest

from hardwon import InvalidInputError, UnavailableError
from hardwon.frameworks import asking
from tests.frameworks.drivers import DRIVERS, INSTRUCTIONS
from tests.frameworks.shop import edit, rule, ship, teach_units, unlock

PATIENT = {"project": "shop", "timeout": 60}


@pytest.fixture(params=DRIVERS)
def driver(request):
    return request.param


@pytest.fixture
def agent(driver, shop, memory):
    made = driver(shop.tools(), memory, **PATIENT)
    yield made
    assert made.flush()


def teach(agent, mode="sync"):
    first = agent.run("Ship A-101.", ship("A-101", "KG"), ship("A-101", "kg"), mode=mode)
    assert agent.flush()
    return first


def records(memory):
    found = memory.query(entity_type="record", limit=100).results
    return sorted((memory.get(one.id).record for one in found), key=lambda record: record.source_position)


@pytest.mark.parametrize("mode", ["sync", "async", "stream"])
def test_the_second_run_is_given_the_first_ones_fix_for_its_own_order(agent, mode):
    assert "hardwon" not in str(teach(agent, mode))
    [result] = agent.run("Ship B-202.", ship("B-202", "KG"), mode=mode).results
    assert 'ship_order {"order_id": "B-202", "unit": "kg"}' in result
    assert "A-101" not in result


def test_a_call_that_had_to_come_first_is_told_for_an_error_that_a_tool_returns(agent):
    agent.run("Change A-101.", edit("A-101"), unlock("A-101"), edit("A-101"))
    assert agent.flush()
    [result] = agent.run("Change B-202.", edit("B-202", 5)).results
    assert result.startswith("Error: order B-202 is locked")
    assert 'unlock_order {"order_id": "B-202"}' in result


def test_arguments_that_the_framework_refuses_teach_a_fix(agent, memory):
    agent.run("Unlock A-101.", ("unlock_order", {"id": "A-101"}), unlock("A-101"))
    assert agent.flush()
    assert memory.fixes().fixes[0].error.startswith("ValidationError: ")
    [result] = agent.run("Unlock B-202.", ("unlock_order", {"id": "B-202"})).results
    assert 'unlock_order {"order_id": "B-202"}' in result


def test_a_conversation_is_one_run_with_the_persons_turns_and_the_real_exception(agent, memory):
    agent.run("Ship A-101.", ship("A-101", "KG"))
    agent.run("Try again.", ship("A-101", "kg"), goes_on=True)
    assert agent.flush()
    assert [(one.role, one.text, bool(one.is_error)) for one in records(memory)] == [
        ("user", "Ship A-101.", False),
        ("tool_result", "ValueError: unknown unit KG", True),
        ("assistant", "Done.", False),
        ("user", "Try again.", False),
        ("tool_result", "shipped", False),
        ("assistant", "Done.", False),
    ]
    assert len(memory.fixes().fixes) == 1


def test_a_fix_is_shown_once_among_parallel_calls_and_later_turns(agent):
    teach(agent)
    agent.run("Ship B-202.", [ship("B-202", "KG")] * 3, mode="async")
    seen = agent.run("Again.", ship("B-202", "KG"), goes_on=True)
    assert len(seen.results) == 4
    assert sum('"unit": "kg"' in result for result in seen.results) == 1


def test_a_fix_that_is_followed_counts_once(agent, memory):
    teach(agent)
    agent.run("Ship B-202.", ship("B-202", "KG"), ship("B-202", "kg"))
    assert agent.flush()
    assert [(fix.successes, fix.failures) for fix in memory.fixes().fixes] == [(2, 0)]


def test_a_fix_that_is_followed_in_vain_counts_as_a_failure(agent, memory):
    agent.run("Change A-101.", edit("A-101"), unlock("A-101"), edit("A-101"))
    assert agent.flush()
    agent.run("Change it.", edit("gone"), unlock("gone"))
    assert agent.flush()
    assert [(fix.successes, fix.failures) for fix in memory.fixes().fixes] == [(1, 1)]


def test_the_brief_follows_the_agents_own_instructions_once_in_every_turn(agent, memory):
    rule(memory, "Always quote prices in euros.")
    rule(memory, "Always quote prices in yen.", project="elsewhere")
    for seen in (agent.run("Unlock it.", unlock("A-101")), agent.run("Thanks.", goes_on=True)):
        assert seen.system.startswith(INSTRUCTIONS)
        assert (seen.system.count("in euros"), seen.system.count("in yen")) == (1, 0)


@pytest.mark.parametrize("lessons", [False, True])
def test_only_with_lessons_does_a_persons_rule_reach_other_conversations(driver, shop, memory, lessons):
    agent = driver(shop.tools(), memory, lessons=lessons, **PATIENT)
    for order in ("A-101", "B-202"):
        agent.run("Remember this: never charge for shipping.", unlock(order))
    assert agent.flush()
    assert ("never charge" in agent.run("Hello.").system.lower()) == lessons


def test_guards_refuse_a_tool_by_its_name_and_arguments_and_a_shell_by_its_command(agent, memory, shop):
    rule(memory, "We ship by weight.", never="ship_order --unit=box")
    rule(memory, "History stays.", never="git push --force")
    push = "bash", {"command": "cd api && git push -f"}
    seen = agent.run("Go.", ship("A-101", "box"), push, ship("A-101", "kg"))
    assert shop.calls == ["ship_order"]
    assert "We ship by weight." in seen.results[0]
    assert "History stays." in seen.results[1]
    assert agent.flush()
    assert memory.errors().errors == []


def test_a_guard_holds_a_call_back_until_another_has_succeeded_in_that_conversation(agent, memory, shop):
    rule(memory, "Unlock first.", before="ship_order", require="unlock_order")
    order = ship("A-101", "kg")
    seen = agent.run("Go.", unlock("gone"), order, unlock("A-101"), order)
    assert "Call this first, and wait for its result: unlock_order" in seen.results[1]
    agent.run("One more.", order, goes_on=True)
    agent.run("Another customer.", order)
    assert shop.calls == ["unlock_order", "unlock_order", "ship_order", "ship_order"]


def test_a_memory_that_hangs_is_asked_once_and_gets_the_run_when_it_is_back(driver, shop, memory, monkeypatch, caplog):
    is_back, asked, backend = threading.Event(), [], memory._opened

    def hanging(call):
        def wait(*args):
            asked.append(call.__name__)
            assert is_back.wait(120)
            return call(*args)

        return wait

    monkeypatch.setattr(backend, "call", hanging(backend.call))
    monkeypatch.setattr(backend, "submit", hanging(backend.submit))
    monkeypatch.setattr(asking, "_START_SECONDS", 0)
    monkeypatch.setattr(asking, "_FIRST_PAUSE", 30)
    agent = driver(shop.tools(), memory, timeout=0.2)
    seen = agent.run("Ship A-101.", ship("A-101", "KG"), ship("A-101", "kg"))
    assert (seen.system, seen.results[1], asked.count("call")) == (INSTRUCTIONS, "shipped", 1)
    assert caplog.text.count("The agent goes on without its memory") == 1
    is_back.set()
    assert agent.flush()
    assert len(memory.fixes().fixes) == 1


def test_a_memory_that_is_down_leaves_the_guards_on_and_the_agent_going(agent, memory, monkeypatch):
    def refuse(*_):
        raise UnavailableError("the service is down")

    rule(memory, "No boxes.", never="ship_order --unit box")
    agent.run("Hello.")
    with monkeypatch.context() as outage:
        outage.setattr(memory._opened, "call", refuse)
        outage.setattr(memory._opened, "submit", refuse)
        seen = agent.run("Go.", ship("A-101", "box"), ship("A-101", "KG"), ship("A-101", "kg"))
        assert ("No boxes." in seen.results[0], seen.results[2]) == (True, "shipped")
        assert not agent.flush(0.05)
    assert agent.flush()
    assert len(memory.fixes().fixes) == 1


@pytest.mark.parametrize("options", [{"memory": "shop"}, {"timeout": 0}, {"project": "a\nb"}])
def test_a_bad_option_is_refused_at_once(driver, options):
    with pytest.raises(InvalidInputError, match=next(iter(options))):
        driver([], **options)


@pytest.mark.parametrize(
    ("module", "needed"),
    [("langchain", "langchain.agents.middleware"), ("openai_agents", "agents"), ("pydantic_ai", "pydantic_ai")],
)
def test_a_missing_extra_is_named(module, needed, monkeypatch):
    monkeypatch.delitem(sys.modules, f"hardwon.{module}")
    monkeypatch.setitem(sys.modules, needed, None)
    with pytest.raises(ModuleNotFoundError, match=rf"hardwon\[{module.replace('_', '-')}\]"):
        importlib.import_module(f"hardwon.{module}")


def test_another_projects_fix_is_never_told(agent, memory):
    for customer in ("acme", "globex"):
        for error in ("ValueError: unknown unit KG", "unknown unit KG"):
            teach_units(memory, error, project=customer)
    assert "hardwon" not in agent.run("Ship B-202.", ship("B-202", "KG")).results[0]
