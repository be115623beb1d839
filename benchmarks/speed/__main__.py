"""Measure speed and memory, beside mem0 if an environment with it is given. Run it on a quiet Linux machine.

    python -m venv /tmp/peer && /tmp/peer/bin/pip install mem0ai==2.2.1 fastembed
    python benchmarks/speed locomo10.json --peer /tmp/peer/bin/python --postgres postgresql://localhost/postgres

The file is LoCoMo's (github.com/snap-research/locomo). The stores are kept for the next run: in --work, and
in two new databases on the PostgreSQL server.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import commands
import in_process
import on_postgres
import over_http
from bench import Bench
from corpus import Corpus

ROWS = {
    "search": in_process.search,
    "turns": in_process.turns,
    "context": over_http.context,
    "growth": in_process.growth,
    "load": over_http.under_load,
    "clients": over_http.clients,
    "import": commands.import_logs,
    "long-run": commands.long_run,
    "growing-run": in_process.growing_run,
    "shell": commands.context,
    "memory": over_http.memory_used,
    "postgres": on_postgres.postgres,
    "million": on_postgres.a_million,
}

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("locomo", type=Path)
parser.add_argument("--peer", type=Path, help="the Python of an environment with mem0")
parser.add_argument("--postgres", help="the URL of a server on which it may create databases")
parser.add_argument("--logs", type=Path, help="a folder of an agent's real logs, to import")
parser.add_argument("--earlier", type=Path, help="the Python of an environment with an earlier release")
parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "hardwon-speed")
parser.add_argument("--row", choices=ROWS, help="without it, each row runs in a process of its own")
given = parser.parse_args()

if given.row:
    given.work.mkdir(exist_ok=True)
    inputs = given.locomo, given.work, given.peer, given.postgres, given.logs, given.earlier
    for line in ROWS[given.row](Bench(Corpus(given.locomo), *inputs)):
        print(line, flush=True)
else:
    for row in ROWS:
        subprocess.run([sys.executable, *sys.argv, "--row", row], check=True)
