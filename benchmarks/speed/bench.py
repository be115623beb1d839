"""What the rows share: stores of a given size, a running service, and a stopwatch."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from corpus import Corpus, fixing

from hardwon import Memory

T = TypeVar("T")

RECORDS_A_FIX = 20
_SIZES = (10_000, 20_000, 100_000)
_RUNS_A_CALL = 100


@dataclass(frozen=True)
class Bench:
    corpus: Corpus
    locomo: Path
    work: Path
    peer: Path | None
    postgres: str | None
    logs: Path | None
    earlier: Path | None
    """The Python of an environment with an earlier release."""

    @property
    def pythons(self) -> list[str]:
        """This checkout's, and the earlier release's."""
        return [sys.executable, *([str(self.earlier)] if self.earlier else [])]

    def store(self, records: int) -> Path:
        """It has a fix for every twenty records. Each size is grown from the one before, once."""
        home = self.work / str(records)
        if not home.exists():
            smaller = max((size for size in _SIZES if size < records), default=0)
            draft = self.work / "draft"
            shutil.rmtree(draft, ignore_errors=True)
            if smaller:
                shutil.copytree(self.store(smaller), draft)
            fixes = range(smaller // RECORDS_A_FIX, records // RECORDS_A_FIX)
            with Memory(home=draft) as memory:
                ingest(memory, self.corpus.chats(smaller, records - 3 * len(fixes)))
                ingest(memory, map(fixing, fixes))
            draft.rename(home)
        return home

    @contextmanager
    def copy(self, records: int) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(dir=self.work) as folder:
            yield Path(shutil.copytree(self.store(records), Path(folder) / "home"))


def ingest(memory: Memory, runs: Iterable[dict[str, Any]]) -> None:
    """Returns when all are searchable."""
    runs, last = iter(runs), []
    while batch := list(islice(runs, _RUNS_A_CALL)):
        last += memory.ingest_many(batch, wait=False)
    assert all(memory.ingest_status(one.ingest_id, wait=3600).status == "done" for one in reversed(last))


@contextmanager
def serving(*arguments: str, home: Path | None = None) -> Iterator[tuple[str, int]]:
    """The address and the pid of a Python program that says where it is serving."""
    env = {**os.environ, "MEM_HOME": str(home or "")}
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen([sys.executable, *arguments], env=env, stderr=log)
        try:
            while not (found := re.search(r"http://127\.0\.0\.1:\d+", Path(log.name).read_text())):
                assert process.poll() is None, Path(log.name).read_text()
                time.sleep(0.05)
            yield found[0], process.pid
        finally:
            process.terminate()
            process.wait()


def service(home: Path, *options: str) -> Any:
    return serving("-m", "hardwon", "serve", "--port", "0", *options, home=home)


def seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def milliseconds(job: Callable[[T], object], inputs: list[T]) -> list[float]:
    """Of each input, after a few to warm up."""
    for one in inputs[:10]:
        job(one)
    return [1000 * seconds(lambda one=one: job(one)) for one in inputs]


def in_turns(*measures: Callable[[], float]) -> list[float]:
    """Each one's median of five rounds. A machine's speed drifts, and so it drifts for all alike."""
    rounds = [[measure() for measure in measures] for _ in range(5)]
    return [statistics.median(results) for results in zip(*rounds, strict=True)]


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]
