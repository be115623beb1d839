"""Time every page of the Visualizer at 1,000 records and at 100,000. It fails if one takes over 3 times as long.

python benchmarks/pages.py [FOLDER]     the two stores are kept in FOLDER, and used again

Everything grows with the records: runs, errors, fixes, procedures, notes, lessons, guards, commits and what was shown.
"""

import os
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from hashlib import sha1
from pathlib import Path
from urllib.parse import urlencode

from fastapi.testclient import TestClient

from hardwon import Guard, Memory
from hardwon.http import create_app
from hardwon.model.access import Caller
from hardwon.model.fixes import ErrorFilter
from hardwon.service import Service
from hardwon.settings import Settings

SMALL, LARGE = 1_000, 100_000
RECORDS_A_RUN = 40
AT_ONCE = 250
REPEATS = 15
MAX_RATIO = 3
ERROR = "ModuleNotFoundError: No module named 'part{}'"


def run(number: int, runs: int) -> dict[str, object]:
    """It meets one error. Five runs share each error, and two errors in three get fixed."""
    error = number % (runs // 5)
    steps = [(f"cat src/file{number}_{n}.py", f"value{number * n % 997} = {n}", 0) for n in range(RECORDS_A_RUN - 4)]
    steps.append(("python app.py", ERROR.format(error), 1))
    steps += [(f"pip install part{error}", "", 0), ("python app.py", "ok", 0)] if error % 3 < 2 else [("ls", "", 0)] * 2
    steps[:2] = [("make test", "ok", 0), ("git add -A", "", 0)]
    records = [{"role": "user", "text": f"Start service{error}" if number % 10 else "Always use pnpm, never npm."}]
    records += [{"role": "tool_result", "command": ran, "text": text, "exit_code": code} for ran, text, code in steps]
    at = datetime.now(UTC) - timedelta(days=90 * (1 - number / runs))
    dated = [record | {"timestamp": at + timedelta(seconds=n)} for n, record in enumerate(records)]
    return {"records": dated, "ingest_id": f"run-{number}", "run_id": f"run-{number}", "project": f"project{error % 4}"}


def fill(home: Path, records: int) -> None:
    runs = records // RECORDS_A_RUN
    with Memory(home=home, project="project0") as memory:
        for start in range(0, runs, AT_ONCE):
            memory.ingest_many(run(number, runs) for number in range(start, min(start + AT_ONCE, runs)))
        add_knowledge(memory, records // 500)
        add_history(memory, runs)


def add_history(memory: Memory, runs: int) -> None:
    """A commit and three showings for each run."""
    now, fix = datetime.now(UTC), memory.fixes().fixes[0].id
    times = [now - timedelta(days=90 * (1 - n / runs)) for n in range(runs)]
    files = [["src/app.py", f"src/part{n % (runs // 5)}.py", f"src/file{n}.py"] for n in range(runs)]
    commits = [
        {"hash": sha1(b"%d" % n).hexdigest(), "timestamp": at, "subject": f"Mend part{n}", "files": files[n]}
        for n, at in enumerate(times)
    ]
    kinds = {"brief": None, "fix": "worked", "stop": None}
    shown = {"characters": 300, "memory_id": fix}
    showings = [
        shown | {"id": f"{kind}-{n}", "timestamp": at, "kind": kind, "run_id": f"run-{n}", "followed": followed}
        for n, at in enumerate(times)
        for kind, followed in kinds.items()
    ]
    for send, all_of_them in ((memory.put_commits, commits), (memory.report_showings, showings)):
        for start in range(0, len(all_of_them), AT_ONCE):
            send(all_of_them[start : start + AT_ONCE])


def add_knowledge(memory: Memory, count: int) -> None:
    for n in range(count):
        memory.add_procedure(f"Restart service{n}", id=f"procedure-{n}", steps=[f"restart service{n}", "wait"])
        memory.outcome("procedure-0", n % 4 > 0)
        memory.remember(
            f"Note {n}",
            f"Cache {n} is slow",
            id=f"note-{n}",
            verified=n % 2 == 0,
            guard=Guard(never=f"git add -A part{n}"),
        )
        memory.add_decision("kubectl", f"Scale service{n}")
        memory.outcome(prompt=f"prompt-{n // 2}", success=True, quality=0.5)
        texts = [f"It fails:\n```\nerror: no rule {n}\n```", f"Try `make rule{n}`", "That worked, thanks!"]
        thread = {"source": "chat", "thread_id": f"m{n}-0", "timestamp": datetime.now(UTC)}
        memory.put_messages(
            thread | {"id": f"m{n}-{turn}", "username": f"user{turn % 2}", "message": text}
            for turn, text in enumerate(texts)
        )


def pages(client: TestClient, service: Service) -> dict[str, str]:
    fix = client.get("/memory/context", params={"error": ERROR.format(0)}).json()["matches"][0]["id"]
    record = client.get(f"/memory/items/{fix}").json()["evidence"][0]
    thread = client.get("/memory/candidates").json()["candidates"][0]["id"]
    error = service.fixes.errors(Caller(), ErrorFilter(solved=False)).errors[0]
    named = urlencode({"of": error.project, "tool": error.tool})
    fixed = """/ /?project=project1 /?days=364 /ask /search /search?query=part0 /search?query=value7
        /search?entity_type=fix /errors /errors?solved=false /fixes /procedures /procedures?query=restart
        /procedures/new /items/procedure-0 /edit/procedure-0 /versions/procedure-0 /export/procedure-0 /notes
        /items/note-0 /review?show=proposed /review?show=candidates /review?show=flagged /runs /runs?failed=true
        /runs/run-0 /erase-run/run-1 /decisions /prompts /cases /cases?figure=followed /cases?figure=stopped
        /cases?figure=repeated /guards /commands /work /work?query=part7 /files /file?path=src/app.py"""
    return {url: url for url in fixed.split()} | {
        "an answer": f"/ask?{urlencode({'error': ERROR.format(0)})}",
        "a fix": f"/items/{fix}",
        "a record": f"/items/{record}",
        "a thread": f"/threads/{thread}",
        "an error": f"/errors/{error.signature}?{named}",
        "a fix for an error": f"/fixes/new?signature={error.signature}&{named}",
    }


def milliseconds(client: TestClient, url: str) -> float:
    start = time.perf_counter()
    client.get(url).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def compare(folder: Path) -> float:
    """Returns the worst ratio. The stores take turns and the best time counts, so that other load cancels out."""
    with ExitStack() as stack:
        sites = []
        for records in (SMALL, LARGE):
            if not (home := folder / str(records)).exists():
                fill(home, records)
            service = stack.enter_context(closing(Service(Settings.read(home=home))))
            client = stack.enter_context(TestClient(create_app(service), base_url="http://localhost"))
            sites.append((client, pages(client, service)))
        ratios = []
        for name in sites[0][1]:
            turns = [[milliseconds(client, urls[name]) for client, urls in sites] for _ in range(REPEATS)]
            small, large = map(min, zip(*turns, strict=True))
            ratios.append(large / small)
            print(f"{name:30} {small:6.1f} ms {large:6.1f} ms   ratio {large / small:.1f}", flush=True)
    return max(ratios)


if __name__ == "__main__":
    os.environ.setdefault("MEM_EMBEDDING_MODEL", "none")
    with tempfile.TemporaryDirectory() as scratch:
        worst = compare(Path(sys.argv[1] if sys.argv[1:] else scratch))
    print(f"The worst ratio is {worst:.1f}, and the limit {MAX_RATIO}.")
    sys.exit(worst > MAX_RATIO)
