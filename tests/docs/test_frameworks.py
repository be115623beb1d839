"""Each framework's example runs twice, with a scripted model, in a store that only the environment names."""

import asyncio

import pytest

from tests.docs.pages import block_with
from tests.frameworks import drivers
from tests.frameworks.shop import ship

PAGE = "docs/how-to/frameworks.md"
CHECKED = [block_with(words, PAGE) for words in ("import MemoryMiddleware", "import with_memory", "import MemoryCapa")]


def ship_order(order_id: str, unit: str) -> str:
    """Ship an order."""
    return "shipped" if unit == "kg" else f"Error: unknown unit {unit}"


def langchain(script):
    return (model := drivers.ChatModel().enqueue(script)), lambda: model.seen


def openai_agents(script):
    return (model := drivers.ScriptedModel(drivers.steps_of(script))), lambda: drivers.seen_by(model)


def pydantic_ai(script):
    return (replies := drivers.Replies(*script)).model, lambda: replies.seen


@pytest.fixture
def links(monkeypatch):
    """Those that the example makes, to wait for and close."""
    from hardwon.frameworks.link import Link

    made, start = [], Link.__init__
    monkeypatch.setattr(
        Link, "__init__", lambda link, *a, **k: made.append(link) or start(link, *a, **k | {"timeout": 60})
    )
    yield made
    for link in made:
        assert link.flush(60)
        link.asker.memory().close()


@pytest.mark.parametrize(
    ("block", "scripted"),
    [*zip(CHECKED, (langchain, openai_agents, pydantic_ai), strict=True)],
    ids=lambda one: getattr(one, "__name__", ""),
)
def test_the_second_run_is_told_what_the_page_shows(block, scripted, links):
    assert len(block.text.splitlines()) < 15
    for script in ([ship("A-101", "kilo"), ship("A-101", "kg")], [ship("B-202", "kilo")]):
        model, seen = scripted([*script, "Done."])
        with asyncio.Runner() as loop:  # `run_sync` leaves its own loop open
            loop.get_loop()
            exec(block.text, {"model": model, "ship_order": ship_order})
        assert links[-1].flush(60)
    assert seen().results[0].startswith(block_with("[hardwon] This error", PAGE).text.strip())
