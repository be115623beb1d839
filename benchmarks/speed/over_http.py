"""The rows that call a running `mem serve`, at 100,000 records and 5,000 fixes."""

import http.client
import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from bench import Bench, in_turns, milliseconds, p95, seconds, service, serving
from corpus import error_questions, fixing

from hardwon import Memory
from hardwon.recall.embedding import Embedder
from hardwon.settings import Settings

_RECORDS = 100_000
_ASKED = error_questions(5000)


def _asker(url: str, path: str = "/memory/context") -> Callable[[dict[str, str]], None]:
    """The standard library's client, which adds the least time of its own."""
    connection = http.client.HTTPConnection(url.removeprefix("http://"))

    def ask(question: dict[str, str]) -> None:
        connection.request("POST", path, json.dumps(question).encode(), {"content-type": "application/json"})
        reply = connection.getresponse()
        assert reply.status == 200, reply.read()
        reply.read()

    return ask


def context(bench: Bench) -> Iterator[str]:
    embedder = Embedder(Settings.read())
    embedder.warm()
    errors = [question["error"] for question in _ASKED]
    unknown = errors[2::3]
    with serving(str(Path(__file__).with_name("floor.py"))) as (floor, _), service(bench.store(_RECORDS)) as (url, _):
        time.sleep(3)  # it loads the model
        embedding, trip, own, by_meaning = in_turns(
            lambda: median(milliseconds(embedder.embed_query, errors)),
            lambda: median(milliseconds(_asker(floor), _ASKED)),
            lambda: median(milliseconds(_asker(url), _ASKED)),
            lambda: median(milliseconds(_asker(url), [{"error": error} for error in unknown])),
        )
    yield f"context p50 over HTTP: {own:.1f} ms, {own / (trip + embedding):.1f} times the floor"
    yield f"  an unknown error without its command, the only kind that is embedded: {by_meaning:.1f} ms"
    yield f"  the floor: {trip:.1f} ms for a round trip and {embedding:.1f} ms to embed"


def under_load(bench: Bench) -> Iterator[str]:
    with bench.copy(_RECORDS) as home, service(home) as (url, _), Memory(url) as memory:
        time.sleep(3)
        idle = p95(_paced(url))
        chats = bench.corpus.chats(400_000, 440_000)
        runs = [run for number, chat in enumerate(chats) for run in (chat, fixing(10_000 + number))]
        with ThreadPoolExecutor(1) as sender:
            sent = sender.submit(memory.ingest_many, runs, wait=False)
            busy = p95(_paced(url))
        assert sent.result()
        assert memory.status().jobs["pending"], "the ingest ended before the questions did"
    yield f"context p95 idle and during a bulk ingest: {idle:.1f} and {busy:.1f} ms, {busy / idle:.1f} times"


def _paced(url: str) -> list[float]:
    """With pauses, as agents ask, so that an ingest goes on between the questions."""
    ask = _asker(url)
    return [time.sleep(0.02) or 1000 * seconds(lambda one=one: ask(one)) for one in _ASKED * 2][20:]


def clients(bench: Bench) -> Iterator[str]:
    def work(url: str, questions: list[dict[str, str]]) -> None:
        ask = _asker(url)
        for question in questions:
            ask(question)

    asked = (_ASKED * 4)[:960]
    shares = [asked[client::32] for client in range(32)]

    with service(bench.store(_RECORDS), "--workers", "2") as (url, _), ThreadPoolExecutor(32) as threads:
        time.sleep(6)
        one, many = in_turns(
            lambda: len(asked) / seconds(lambda: work(url, asked)),
            lambda: len(asked) / seconds(lambda: list(threads.map(work, [url] * 32, shares))),
        )
    yield f"questions a second to 2 workers, from 1 and 32 clients: {one:.0f} and {many:.0f}, {many / one:.2f} times"


def memory_used(bench: Bench) -> Iterator[str]:
    with bench.copy(_RECORDS) as home, service(home) as (url, pid), Memory(url) as memory:
        memory.ingest_many(bench.corpus.chats(400_000, 402_000))
        milliseconds(_asker(url), _ASKED)
        milliseconds(memory.query, bench.corpus.questions)
        peak = next(line for line in Path(f"/proc/{pid}/status").read_text().splitlines() if line.startswith("VmHWM"))
    yield f"the service's peak memory at 100,000 records: {int(peak.split()[1]) * 1024 / 1e6:.0f} MB"
