"""Time `mem ingest` into an empty store, and report its peak memory.

python benchmarks/ingest.py FILE...
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        command = [sys.executable, "-m", "hardwon", "ingest", *sys.argv[1:]]
        subprocess.run(command, env={**os.environ, "MEM_HOME": home}, check=True)
        elapsed = time.perf_counter() - start
        stored = sum(path.stat().st_size for path in Path(home).iterdir())
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{elapsed:.0f} s, peak memory {peak / 1e6:.0f} MB, store {stored / 1e6:.0f} MB")
