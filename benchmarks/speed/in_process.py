"""The rows that call the library."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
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


def growing_run(bench: Bench) -> Iterator[str]:
    def turn(number: int) -> list[dict[str, object]]:
        request = {"role": "user", "text": f"Now get {bench.corpus.turns(number, number + 1)[0][:80]} to build"}
        check = {"role": "tool_result", "command": "make test", "text": "12 passed", "exit_code": 0}
        return [request, *fixing(number)["records"], check, {"role": "assistant", "text": "It builds now."}]

    with tempfile.TemporaryDirectory() as home, Memory(home=home) as memory:
        numbers = {steps: count(steps * 100) for steps in (150, 3000)}
        for steps, own in numbers.items():
            records = [record for number in islice(own, steps // 4) for record in turn(number)]
            memory.ingest(records, run_id="long", project=str(steps))

        def append(steps: int) -> float:
            records = turn(next(numbers[steps]))
            return 1000 * seconds(lambda: memory.ingest(records, run_id="long", project=str(steps)))

        short, long = in_turns(partial(append, 150), partial(append, 3000))
    yield f"four more steps after 150 and after 3,000: {short:.0f} and {long:.0f} ms, {long / short:.2f} times"


def _turns_a_second(bench: Bench, home: Path) -> float:
    runs = list(bench.corpus.chats(200_000, 200_000 + _TURNS))
    with Memory(home=home) as memory:
        ingest(memory, bench.corpus.chats(300_000, 300_020))
        return _TURNS / seconds(lambda: ingest(memory, runs))
