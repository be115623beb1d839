"""The rows that run `mem`, beside an earlier release if one is given."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from bench import Bench, in_turns, seconds
from corpus import failure, fixing


def _start(python: str, *arguments: str, home: Path | str = "") -> subprocess.Popen[bytes]:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([python, *arguments], env={**os.environ, "MEM_HOME": str(home)}, **quiet)


def _run(python: str, *arguments: str, home: Path | str = "") -> None:
    assert not _start(python, *arguments, home=home).wait(), arguments


def _peak(process: subprocess.Popen[bytes]) -> int:
    """The most memory that it and its children held together, in MB. It is looked at ten times a second."""
    peak = 0
    while process.poll() is None:
        with suppress(OSError):  # one has just ended
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in (process.pid, *children))
            peak = max(peak, pages * os.sysconf("SC_PAGESIZE"))
        time.sleep(0.1)
    assert not process.returncode, process.args
    return peak // 10**6


def _ingests(bench: Bench, path: Path) -> str:
    """Into an empty store, until all is learned and searchable."""
    took, peaks = [], []
    for python in bench.pythons:
        with tempfile.TemporaryDirectory(dir=bench.work) as home:
            ingest = partial(_start, python, "-m", "hardwon", "ingest", str(path), "--project", "shop", home=home)
            took.append(seconds(lambda ingest=ingest: peaks.append(_peak(ingest()))))
    own = f"{took[0]:.1f} s and {peaks[0]} MB"
    return own + (f"; earlier {took[1]:.1f} s and {peaks[1]} MB, {took[1] / took[0]:.1f} times" if took[1:] else "")


def import_logs(bench: Bench) -> Iterator[str]:
    if bench.logs:
        yield f"importing the logs: {_ingests(bench, bench.logs)}"


def long_run(bench: Bench) -> Iterator[str]:
    records = [record for number in range(3334) for record in fixing(number)["records"]][:10_000]
    (path := bench.work / "long-run.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    yield f"one run of 10,000 steps: {_ingests(bench, path)}"


def context(bench: Bench) -> Iterator[str]:
    home, (command, error, _) = bench.store(10_000), failure(7)
    questions = [(error, "--command", command), ("the build cannot find a header",)]
    asks = [partial(_run, sys.executable, "-m", "hardwon", "context", *asked, home=home) for asked in questions]
    for ask in asks:
        ask()
    bare, *own = in_turns(*(partial(seconds, job) for job in (partial(_run, sys.executable, "-c", "pass"), *asks)))
    for took, how in zip(own, ("with its command", "in one's own words"), strict=True):
        yield f"`mem context` {how}, again: {1000 * took:.0f} ms, {took / bare:.1f} times `python -c pass`"
