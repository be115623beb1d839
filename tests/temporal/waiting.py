import asyncio
import inspect
import time


async def until(condition, patience=60):
    """The condition's first true answer."""
    deadline = time.monotonic() + patience
    while True:
        answer = condition()
        if answer := await answer if inspect.isawaitable(answer) else answer:
            return answer
        assert time.monotonic() < deadline, "it did not happen in time"
        await asyncio.sleep(0.05)


async def records_of(memory):
    """All of them in order, once they are learned."""
    await until(lambda: not any(memory.status().jobs.get(state) for state in ("pending", "processing")))
    return sorted(memory.query(entity_type="record", limit=1000).results, key=lambda one: one.source_position)
