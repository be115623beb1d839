"""The rows that call the library."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from bench import RECORDS_A_FIX, Bench, in_turns, ingest, milliseconds, seconds
from corpus import error_questions, fixing

from hardwon import Memory
from hardwon.recall.embedding import Embedder
from hardwon.settings import Settings

_TURNS = 4000


def _peer(bench: Bench, records: int) -> dict[str, float]:
    command = [bench.peer, Path(__file__).with_name("peer.py"), bench.locomo, str(records)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()[-1])


def search(bench: Bench) -> Iterator[str]:
    with Memory(home=bench.store(20_000)) as memory:
        [own] = in_turns(lambda: median(milliseconds(memory.query, bench.corpus.questions)))
    yield f"search p50 at 20,000 records: {own:.1f} ms"
    if bench.peer:
        other = _peer(bench, 20_000)["search_ms"]
        yield f"  mem0: {other:.0f} ms, {other / own:.1f} times as long"


def turns(bench: Bench) -> Iterator[str]:
    embedder, texts = Embedder(Settings.read()), bench.corpus.turns(0, _TURNS)
    embedder.warm()

    def into_an_empty_store() -> float:
        with tempfile.TemporaryDirectory() as home:
            return _turns_a_second(bench, Path(home))

    alone, own = in_turns(lambda: _TURNS / seconds(lambda: embedder.embed(texts)), into_an_empty_store)
    yield f"chat turns made searchable: {own:.0f} a second, {own / alone:.0%} of the model's own {alone:.0f}"
    if bench.peer:
        other = _peer(bench, _TURNS)["turns_a_second"]
        yield f"  mem0: {other:.0f} a second; Hardwon is {own / other:.1f} times as fast"


def growth(bench: Bench) -> Iterator[str]:
    def context(records: int) -> float:
        with Memory(home=bench.store(records)) as memory:
            return median(
                milliseconds(lambda asked: memory.context(**asked), error_questions(records // RECORDS_A_FIX))
            )

    def query(records: int) -> float:
        with Memory(home=bench.store(records)) as memory:
            return median(milliseconds(memory.query, bench.corpus.questions))

    def ingest_a_turn(records: int) -> float:
        with bench.copy(records) as home:
            return 1000 / _turns_a_second(bench, home)

    for name, measure in {"context": context, "query": query, "ingest": ingest_a_turn}.items():
        small, large = in_turns(partial(measure, 10_000), partial(measure, 100_000))
        yield f"{name} from 10,000 to 100,000 records: {small:.2f} to {large:.2f} ms, {large / small:.2f} times"


def long_run(bench: Bench) -> Iterator[str]:
    took = []
    for steps in (1000, 10_000):
        records = [record for number in range(steps // 3 + 1) for record in fixing(number)["records"]][:steps]
        with tempfile.TemporaryDirectory() as home, Memory(home=home) as memory:
            memory.ingest(fixing(-1)["records"])
            took.append(seconds(lambda memory=memory, records=records: memory.ingest(records)))
    yield f"one run of 1,000 and of 10,000 steps: {took[0]:.1f} and {took[1]:.1f} s, {took[1] / took[0]:.1f} times"


def _turns_a_second(bench: Bench, home: Path) -> float:
    runs = list(bench.corpus.chats(200_000, 200_000 + _TURNS))
    with Memory(home=home) as memory:
        ingest(memory, bench.corpus.chats(300_000, 300_020))
        return _TURNS / seconds(lambda: ingest(memory, runs))
