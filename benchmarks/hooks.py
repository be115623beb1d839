"""Time `mem hooks run` against `python -c pass`, in a scratch store of 300 fixes and 20 guards.

python benchmarks/hooks.py [REPEATS]
"""

import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hardwon import Guard, Memory
from hardwon.hooks.asking import dismiss_answerer

MEM = [sys.executable, "-P", "-m", "hardwon"]
NO_UPSTREAM = "fatal: The current branch {} has no upstream branch."
BASH = {"tool_name": "Bash", "tool_input": {"command": "git push"}}
SUCCESS = {"hook_event_name": "PostToolUse", **BASH, "tool_response": {"stdout": "Everything up-to-date"}}
FAILURE = {"hook_event_name": "PostToolUseFailure", **BASH, "error": "Exit code 128\n" + NO_UPSTREAM.format("login")}
UNKNOWN = {**FAILURE, "error": "Exit code 1\nerror: the remote end is jammed"}
PROMPT = {"hook_event_name": "UserPromptSubmit", "prompt": "Rename the checkout button"}
BEFORE = {"hook_event_name": "PreToolUse", "tool_name": "Bash"}
UNGUARDED = {**BEFORE, "tool_input": {"command": "git status --short && go test ./... 2>&1 | tail"}}
UNGUARDED_OF_OTHERS = {
    "codex": UNGUARDED,
    "gemini": {**UNGUARDED, "hook_event_name": "BeforeTool", "tool_name": "run_shell_command"},
    "copilot": UNGUARDED,
    "opencode": {"hook_event_name": "tool.execute.before", "tool": "bash", "args": UNGUARDED["tool_input"]},
    "cursor": {**UNGUARDED, "hook_event_name": "preToolUse", "tool_name": "Shell"},
}
NEAR_MISS = {**BEFORE, "tool_input": {"command": "git push --force-with-lease"}}
STOPPED = {**BEFORE, "tool_input": {"command": "git push -f origin login"}}
sessions = itertools.count()


def teach():
    failure = {"role": "tool_result", "command": "git push", "text": NO_UPSTREAM.format("cart"), "exit_code": 128}
    fix = {"role": "tool_result", "command": "git push -u origin cart", "text": "* [new branch]", "exit_code": 0}
    with Memory() as memory:
        memory.ingest([failure, fix])
        for number in range(299):
            memory.add_fix(f"error: part{number} is not configured", [f"configure part{number}"])
        for never in ["git push --force", "git reset --hard", *(f"deploy {word}" for word in "abcdefghijklmnopqr")]:
            memory.remember(never, f"Never run {never}.", guard=Guard(never=never), verified=True)


def timed(command, sent=b""):
    start = time.perf_counter()
    done = subprocess.run(command, input=sent, capture_output=True, check=True)
    return time.perf_counter() - start, done.stdout


def measure(name, event, repeats, before=lambda: None, agent="claude-code"):
    """The two commands take turns, so that a busy machine slows both."""
    bare, hooked, answered = [], [], 0
    for _ in range(repeats):
        before()
        bare.append(timed([sys.executable, "-c", "pass"])[0])
        sent = {"session_id": str(next(sessions)), "transcript_path": __file__, "cwd": "/", **event}
        seconds, printed = timed([*MEM, "hooks", "run", "--agent", agent], json.dumps(sent).encode())
        hooked.append(seconds)
        answered += b"git push -u origin login" in printed
    base, median = statistics.median(bare), statistics.median(hooked)
    print(
        f"{name:54} {1000 * median:5.0f} ms {median / base:5.1f} x {1000 * base:.0f} ms, {answered} of {repeats} fixes"
    )


def measure_questions(where, repeats):
    measure(f"before a call that no guard concerns, {where}", UNGUARDED, repeats)
    measure(f"before a call with a guard's words, {where}", NEAR_MISS, repeats)
    measure(f"before a call that is stopped, {where}", STOPPED, repeats)
    measure(f"known failure, {where}", FAILURE, repeats)
    measure(f"unknown failure, {where}", UNKNOWN, repeats)
    measure(f"prompt with nothing relevant, {where}", PROMPT, repeats)


def main(repeats, folder):
    for name in [name for name in os.environ if name.startswith(("MEM_", "MEMORY_", "PYTHONDONTWRITE"))]:
        del os.environ[name]
    os.environ.update(MEM_HOME=str(folder), MEM_EMBEDDING_MODEL="none")
    # An installed package has its bytecode.
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(folder / "bytecode"))
    teach()
    timed([*MEM, "hooks", "run"], json.dumps({"session_id": "warm", **FAILURE}).encode())

    measure("successful call", SUCCESS, repeats)
    measure("successful call, no transcript", {**SUCCESS, "transcript_path": ""}, repeats)
    measure_questions("no service", repeats)
    for agent, event in UNGUARDED_OF_OTHERS.items():
        measure(f"before a call that no guard concerns, {agent}", event, repeats, agent=agent)
    measure("known failure, no service, nothing loaded", FAILURE, repeats, before=dismiss_answerer)
    dismiss_answerer()
    log = folder / "service.log"
    with log.open("w") as stderr, subprocess.Popen([*MEM, "serve", "--port", "0"], stderr=stderr) as service:
        try:
            while not (greeting := re.search(r"Serving on (\S+)\. ", log.read_text())):
                assert service.poll() is None, log.read_text()
                time.sleep(0.1)
            os.environ["MEMORY_SERVICE_URL"] = greeting[1]
            with Memory() as memory:
                memory.status()
            measure_questions("service", repeats)
        finally:
            service.terminate()
    measure("known failure, service down", FAILURE, repeats)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main(int(sys.argv[1]) if sys.argv[1:] else 15, Path(home))
