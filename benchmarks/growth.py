"""Time awkward texts and runs at two sizes. A ratio near or under 4 means that the work grows with the job.

python benchmarks/growth.py
"""

import os
import tempfile
import time
from collections.abc import Callable

from hardwon import Memory

SMALL, LARGE = 250_000, 1_000_000
UNITS = {
    "one letter": "a",
    "spaces": " ",
    "paths": "/a.b",
    "quotes": "'\"",
    "brackets": "$({[",
    "errors": "error: no such file\n",
    "frames": '  File "a.py", line 1\n',
    "escapes": "\x1b[",
    "here-documents": "cat <<A\n",
    "secrets": "password=token://a:b@",
    "names of secrets": "password token key ",
    "flags": "mysql -p curl -u 'mysql ",
    "tables": "user,password\n",
    "keys": "-----BEGIN PRIVATE" + " KEY-----\n",
    "digits": "1.2:3-",
}


def as_text(unit: str) -> Callable[[Memory, int], None]:
    def job(memory: Memory, size: int) -> None:
        text = unit * (size // len(unit))
        memory.ingest([{"role": "tool_result", "command": text, "text": text, "exit_code": 1}])
        memory.context(text + "x", command=text)
        memory.query(text + "x")

    return job


def as_run(step: Callable[[int], tuple[str, str, int]]) -> Callable[[Memory, int], None]:
    def job(memory: Memory, size: int) -> None:
        steps = map(step, range(size // 250))
        memory.ingest(
            [{"role": "tool_result", "command": c, "text": text, "exit_code": code} for c, text, code in steps]
        )

    return job


JOBS = {
    **{name: as_text(unit) for name, unit in UNITS.items()},
    "a run of one error": as_run(lambda n: ("make", "error: no rule", 1) if n % 2 else (f"touch f{n}", "", 0)),
    "a run of new errors": as_run(lambda n: ("make", f"error: no rule for t{n}", 1)),
    "a run of fixes": as_run(
        lambda n: [("make", f"error: f{n // 3} not found", 1), (f"touch f{n // 3}", "", 0), ("make", "", 0)][n % 3]
    ),
}


def seconds(job: Callable[[Memory, int], None], size: int) -> float:
    with tempfile.TemporaryDirectory() as home, Memory(home=home) as memory:
        start = time.perf_counter()
        job(memory, size)
        return time.perf_counter() - start


if __name__ == "__main__":
    os.environ["MEM_EMBEDDING_MODEL"] = "none"
    for name, job in JOBS.items():
        small, large = seconds(job, SMALL), seconds(job, LARGE)
        print(f"{name:20} {small:6.2f} s {large:6.2f} s   ratio {large / small:.1f}", flush=True)
