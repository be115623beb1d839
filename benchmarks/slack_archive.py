"""Time `mem archive slack` on a generated export, and measure its peak memory.

python benchmarks/slack_archive.py [--messages 1000000] [--channels 1] [--per-day 2000]
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import count, islice
from pathlib import Path

WORDS = "the build review deploy ticket today looks ready merge after meeting staging release branch who can check this"
START = 1_600_000_000


def talk(chance: random.Random) -> Iterator[dict[str, str]]:
    """Mostly chatter, half of it in threads. One thread in fifty solves an error."""
    seconds, words = count(START, 40), WORDS.split()
    for number in count():
        texts = [
            " ".join(chance.choices(words, k=chance.randint(4, 30))) for _ in range(chance.choice([1, 1, 1, 1, 4]))
        ]
        if number % 50 == 0:
            texts = [
                f"```ModuleNotFoundError: No module named 'm{number}'```",
                f"`pip install m{number}`",
                "that worked",
            ]
        times = [f"{next(seconds)}.000100" for _ in texts]
        for index, (ts, text) in enumerate(zip(times, texts, strict=True)):
            yield {"type": "message", "user": f"U{index % 2}", "text": text, "ts": ts, "thread_ts": times[0]}


def write_export(path: Path, messages: int, channels: int, per_day: int) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as export:
        export.writestr("users.json", json.dumps([{"id": "U0", "name": "developer"}, {"id": "U1", "name": "lead"}]))
        export.writestr("channels.json", json.dumps([{"id": f"C{n}", "name": f"team-{n}"} for n in range(channels)]))
        for channel in range(channels):
            said = islice(talk(random.Random(channel)), messages // channels)
            for day, first in enumerate(said):
                with export.open(f"team-{channel}/{date(2020, 9, 13) + timedelta(day)}.json", "w") as file:
                    file.write(b"[" + json.dumps(first).encode())
                    file.writelines(b",\n" + json.dumps(one).encode() for one in islice(said, per_day - 1))
                    file.write(b"]")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--channels", type=int, default=1)
    parser.add_argument("--per-day", type=int, default=2000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write_export(export := Path(folder, "export.zip"), options.messages, options.channels, options.per_day)
        environment = {name: value for name, value in os.environ.items() if not name.startswith("AIW_")}
        command, started = [sys.executable, "-m", "hardwon", "archive", "slack", export, "--json"], time.monotonic()
        done = subprocess.run(command, env=environment | {"AIW_WORKSPACE": folder}, stdout=subprocess.PIPE, check=True)
        seconds, report = time.monotonic() - started, json.loads(done.stdout)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{report['messages']:,} messages, picked {report['picked']}")
    print(f"{seconds:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of CPU, peak {peak:.0f} MiB")


if __name__ == "__main__":
    main()
