"""`AsyncMemory` is `Memory`, awaited."""

import asyncio
import inspect

import pytest

from hardwon import AsyncMemory, Memory, NotFoundError
from hardwon.service.jobs.leases import Leases
from tests.transcripts import NO_UPSTREAM, pushing


def public(cls):
    return {name: member for name, member in inspect.getmembers(cls) if not name.startswith("_")}


def test_it_has_the_same_methods_with_the_same_signatures():
    assert public(AsyncMemory).keys() == public(Memory).keys()
    assert inspect.signature(AsyncMemory) == inspect.signature(Memory)
    for name, method in public(Memory).items():
        if inspect.isfunction(method):
            awaited = getattr(AsyncMemory, name)
            assert inspect.iscoroutinefunction(awaited), name
            assert inspect.unwrap(awaited) is method


def test_it_answers_and_refuses_as_memory_does():
    async def ask():
        async with AsyncMemory(project="shop") as memory:
            await memory.ingest(pushing())
            with pytest.raises(NotFoundError):
                await memory.get("fix_0")
            return await memory.context(NO_UPSTREAM.format("cart"))

    [match] = asyncio.run(ask()).matches
    assert (match.project, match.steps) == ("shop", ["git push -u origin cart"])


def test_a_wait_can_be_given_up(monkeypatch):
    monkeypatch.setattr(Leases, "claim", lambda _: None)

    async def give_up():
        async with AsyncMemory() as memory, asyncio.timeout(0.2):
            await memory.ingest(pushing())

    with pytest.raises(TimeoutError):
        asyncio.run(give_up())
