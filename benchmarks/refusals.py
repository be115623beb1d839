"""Compare refusing a bad request with accepting a good one of the same size, each in a capped process.

python benchmarks/refusals.py [NAME...]
"""

import json
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable

from fastapi.testclient import TestClient

from hardwon.http.app import create_app
from hardwon.service import Service
from hardwon.settings import Settings

SIZE = 3_000_000
MOST_BYTES, MOST_SECONDS = 2 * 2**30, 120
INGEST, MESSAGES = "POST /memory/ingest", "PUT /memory/messages"
GOOD = {"role": "user", "text": "hi"}


def many(item: object, most: int = 200_000) -> list[object]:
    return [item] * min(SIZE // len(json.dumps(item) + ", "), most)


def message(n: int, **more: object) -> dict[str, object]:
    said = {
        "source": "slack",
        "id": str(n),
        "channel": "ops",
        "timestamp": "2026-03-02",
        "text": "the build is red " * 13,
    }
    return said | more


REQUESTS: dict[str, tuple[str, Callable[[], object]]] = {
    "good: small records": (INGEST, lambda: {"records": many(GOOD)}),
    "good: one long record": (INGEST, lambda: {"records": [{**GOOD, "text": "make all " * (SIZE // 9)}]}),
    "good: messages": (MESSAGES, lambda: {"messages": [message(n) for n in range(10_000)]}),
    "every record bad": (INGEST, lambda: {"records": many({"role": "x"})}),
    "last record bad": (INGEST, lambda: {"records": [*many(GOOD), {"role": "x"}]}),
    "every field misspelt": (INGEST, lambda: {"records": many({"rolle": "user", "texts": "hi"})}),
    "numbers for records": (INGEST, lambda: {"records": many(1, SIZE)}),
    "too many records": (INGEST, lambda: {"records": many({}, SIZE)}),
    "too many ingests": (INGEST, lambda: many([], SIZE)),
    "unknown fields": (INGEST, lambda: {f"field{n}": 1 for n in range(SIZE // 18)}),
    "a secret as its id": (INGEST, lambda: {"records": many(GOOD), "run_id": "password=" + "hunter2"}),
    "every message bad": (MESSAGES, lambda: {"messages": [message(n, timestamp="x", id=[]) for n in range(10_000)]}),
    "bad steps": ("POST /memory/fixes", lambda: {"error": "x", "steps": many(1, SIZE)}),
    "bad metadata": ("POST /api/v1/procedures", lambda: {"name": "x", "metadata": dict.fromkeys(range(SIZE // 13), 1)}),
    "cut off": (INGEST, lambda: json.dumps({"records": many(GOOD)})[:-1]),
    "nested": (INGEST, lambda: "[" * SIZE),
}


def measure(name: str) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    route, make = REQUESTS[name]
    body = made if isinstance(made := make(), str) else json.dumps(made)
    del made
    with tempfile.TemporaryDirectory() as home:
        # Without its lifespan the app starts no worker, so only the reply is measured.
        client = TestClient(create_app(Service(Settings.read(home=home))), base_url="http://localhost")
        start = time.process_time()
        status = client.request(*route.split(), content=body).status_code
        seconds, megabytes = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{name:24} {len(body) / 1e6:4.1f} MB  {status}  {seconds:6.2f} CPU s  {megabytes:5.0f} MB at most", flush=True
    )


if __name__ == "__main__":
    os.environ["MEM_EMBEDDING_MODEL"] = "none"
    with tempfile.TemporaryDirectory() as scratch:
        Service(Settings.read(home=scratch)).close()  # so that no child has modules left to load
    for name in sys.argv[1:] or REQUESTS:
        child = multiprocessing.get_context("fork").Process(target=measure, args=[name])
        child.start()
        child.join()
        if child.exitcode:
            sys.exit(f"{name}: it failed, or went over a cap")
