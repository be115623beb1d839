"""Time the first and the second import of a made-up history, and report the peak memory.

MEM_EMBEDDING_MODEL=none python benchmarks/import_commits.py [COMMITS]

Of its 100,000 commits, one in 200 renames a file, one in 50 is a bot's, and one in 1,000 is a bulk change.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

FILES = 5000
WORDS = [
    f"{stem}{ending}" for stem in ("cart", "tax", "user", "cache", "retry", "index", "page") for ending in range(400)
]


def data(text: str) -> str:
    return f"data {len(text)}\n{text}\n"


def history(count: int) -> Iterator[str]:
    chance = random.Random(0)
    paths = [f"src/part{number % 70}/file{number}.py" for number in range(FILES)]
    for number in range(count):
        author = "renovate[bot]" if number % 50 == 7 else "Dev"
        subject, body = (" ".join(chance.choices(WORDS, k=length)) for length in (7, 40))
        yield f"commit refs/heads/main\ncommitter {author} <dev@example.com> {1_500_000_000 + 600 * number} +0000\n"
        yield data(f"{subject}\n\n{body}")
        if number % 200 == 199:
            at = chance.randrange(FILES)
            old, paths[at] = paths[at], f"src/part{at % 70}/moved{number}.py"
            yield f"R {old} {paths[at]}\n"
        changed = FILES if number == 0 else 200 if number % 1000 == 0 else chance.randint(1, 6)
        for path in chance.sample(paths, changed):
            yield f"M 100644 inline {path}\n{data(f'{path} {number}')}"


def write_history(folder: Path, count: int) -> None:
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main", folder], check=True)
    with subprocess.Popen(["git", "-C", folder, "fast-import", "--quiet"], stdin=subprocess.PIPE, text=True) as git:
        assert git.stdin
        git.stdin.writelines(history(count))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_history(Path(scratch, "shop"), int(sys.argv[1]) if sys.argv[1:] else 100_000)
        for label in ("first import", "second import"):
            start = time.perf_counter()
            command = [sys.executable, "-m", "hardwon", "ingest", "--source", f"commits:{scratch}/shop"]
            mem = os.posix_spawn(sys.executable, command, {**os.environ, "MEM_HOME": f"{scratch}/home"})
            _, status, used = os.wait4(mem, 0)
            peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
            print(
                f"{label}: {time.perf_counter() - start:.0f} s, {used.ru_utime + used.ru_stime:.0f} s of CPU, "
                f"peak memory {peak / 1e6:.0f} MB (of mem or of a git that it ran), status {status}",
                flush=True,
            )
        print(f"store: {sum(file.stat().st_size for file in Path(scratch, 'home').rglob('*')) / 1e6:.0f} MB")
