"""The example of a tool loop works."""

import runpy
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "tool_loop.py"


def test_the_second_run_is_told_the_first_runs_fix(checkout, memory, monkeypatch):
    work_on = runpy.run_path(str(EXAMPLE))["work_on"]

    def run(branch, commands):
        seen = []
        monkeypatch.chdir(checkout("shop", branch))
        work_on("Publish it", lambda transcript: seen.append(transcript[-1]["text"]) or commands.pop(0), memory)
        return seen

    run("cart", ["git push", "git push -u origin cart", None])
    assert "git push -u origin login" in run("login", ["git push", None])[-1]
