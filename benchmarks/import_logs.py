"""Time the first and the second import of a folder of agents' logs, and report the peak memory.

python benchmarks/import_logs.py [FOLDER]

Without a folder, it writes 200 MB of Claude Code logs.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FOLDER_BYTES = 200_000_000
CALLS_A_SESSION = 300


def session(number: int) -> str:
    chance = random.Random(number)
    rows = []
    for call in range(CALLS_A_SESSION):
        name = f"part{(number + call // 4) % 500}"
        listing = "".join(f"{line}\tvalue_{chance.randrange(10**6)} = {name}({line})\n" for line in range(200))
        tool, arguments, output, is_error = [
            ("Read", {"file_path": f"/srv/shop/{name}.py"}, listing, False),
            ("Bash", {"command": "python app.py"}, f"Exit code 1\nModuleNotFoundError: No module named '{name}'", True),
            ("Bash", {"command": f"pip install {name}"}, "Successfully installed", False),
            ("Bash", {"command": "python app.py"}, listing[:2000], False),
        ][call % 4]
        use = {"type": "tool_use", "id": str(call), "name": tool, "input": arguments}
        result = {"type": "tool_result", "tool_use_id": str(call), "content": output, "is_error": is_error}
        shared = {"sessionId": f"session-{number}", "uuid": str(call), "cwd": "/srv/shop"}
        rows.append({"type": "assistant", "message": {"content": [use]}, **shared})
        rows.append({"type": "user", "message": {"content": [result]}, "toolUseResult": output, **shared})
    return "".join(json.dumps(row) + "\n" for row in rows)


def write_logs(folder: Path) -> Path:
    folder.mkdir()
    written = number = 0
    while written < FOLDER_BYTES:
        written += (folder / f"{number}.jsonl").write_text(session(number))
        number += 1
    return folder


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        logs = Path(sys.argv[1]) if sys.argv[1:] else write_logs(Path(scratch, "logs"))
        print(f"{sum(path.stat().st_size for path in logs.rglob('*.jsonl')) / 1e6:.0f} MB of logs")
        for label in ("first import", "second import"):
            start = time.perf_counter()
            command = [sys.executable, "-m", "hardwon", "ingest", logs]
            done = subprocess.run(command, env={**os.environ, "MEM_HOME": f"{scratch}/home"}, stdout=subprocess.PIPE)
            summary = done.stdout.decode().partition("\n")[0]
            print(f"{label}: {time.perf_counter() - start:.0f} s, exit code {done.returncode}. {summary}")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"peak memory {peak / 1e6:.0f} MB")
