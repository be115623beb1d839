"""Time a brief beside a search, in a store of real conversations with the default embedding model.

    python benchmarks/briefs.py ~/.claude/projects/-home-me-shop --records 100000

The logs are stored again and again, as other conversations of one project, until the store has that many records. Each
conversation's first prompt is then asked both ways, in turns. Processor time is taken.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import count
from pathlib import Path

from hardwon import Memory
from hardwon.formats.agents.runs import LoggedRun, Skipped
from hardwon.formats.files import open_text
from hardwon.formats.json_values import json_values
from hardwon.formats.recognition import read_log, recognise

_ROUNDS = 2


def runs_in(folder: Path) -> Iterator[LoggedRun]:
    for path in sorted(folder.glob("*.jsonl")):
        with open_text(path, str(path)) as text:
            runs = read_log(*recognise(json_values(text), None), Skipped())
            yield from (run for run in runs if run.records and not run.is_subagents)


def fill(memory: Memory, runs: list[LoggedRun], records: int) -> None:
    stored, last = 0, None
    for copy in count():
        for number, run in enumerate(runs):
            if stored >= records and last:
                memory.ingest_status(last.ingest_id, wait=3600)
                return
            earlier = timedelta(days=100 * copy)
            dated = [
                one.model_copy(update={"timestamp": one.timestamp and one.timestamp - earlier}) for one in run.records
            ]
            last = memory.ingest(dated, run_id=f"copy-{copy}-{number}", wait=False)
            stored += len(dated)


def milliseconds(ask: Callable[[str], object], prompt: str) -> float:
    started = time.process_time()
    ask(prompt)
    return 1000 * (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("logs", type=Path)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--home", type=Path, help="keeps the store for the next run")
    given = parser.parse_args()
    runs = list(runs_in(given.logs))
    prompts = [prompt for run in runs if (prompt := next((one.text for one in run.records if one.role == "user"), ""))]
    with tempfile.TemporaryDirectory() as scratch, Memory(home=given.home or scratch, project="shop") as memory:
        if memory.status().records < given.records:
            fill(memory, runs, given.records)
        while (status := memory.status()).model.backlog:
            time.sleep(5)
        asked = prompts * _ROUNDS
        times = [(milliseconds(memory.query, one), milliseconds(memory.brief, one)) for one in asked][len(prompts) :]
    print(f"{status.records:,} records, {status.items.get('work', 0):,} entries of work, {len(prompts)} prompts")
    for name, pick in {"median": statistics.median, "p95": lambda ms: statistics.quantiles(ms, n=20)[-1]}.items():
        search, brief = (pick(column) for column in zip(*times, strict=True))
        print(f"{name}: search {search:.1f} ms, brief {brief:.1f} ms, {brief / search:.2f} times")


if __name__ == "__main__":
    main()
