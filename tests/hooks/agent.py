"""A stand-in for Claude Code, and real processes around it."""

import json
import subprocess
import sys
import time

from hardwon.hooks import outages, spool
from tests.logs import ClaudeLog

MEM = [sys.executable, "-m", "hardwon"]


class Claude:
    """Plays Claude Code's part: it writes the transcript, and fires the events. Each call returns the added context."""

    def __init__(self, folder, session, send, keeps_transcript=True):
        self.folder, self.session, self._send = folder, session, send
        self.transcript = folder.parent / f"{session}.jsonl"
        self.log = ClaudeLog(folder, session) if keeps_transcript else None
        self._write()

    def fire(self, name, **fields):
        reply = self.send(name, **fields)
        return reply if isinstance(reply, str) else reply.context

    def send(self, name, **fields):
        common = {"session_id": self.session, "transcript_path": str(self.transcript), "cwd": str(self.folder)}
        return self._send({**common, "hook_event_name": name, **fields})

    def prompt(self, text):
        self._write(lambda: self.log.row("user", text))
        return self.fire("UserPromptSubmit", prompt=text)

    def bash(self, command, output="", code=0, **fields):
        self._write(lambda: self.log.bash(command, output, code))
        call = {"tool_name": "Bash", "tool_input": {"command": command}, **fields}
        if code:
            return self.fire("PostToolUseFailure", **call, error=f"Exit code {code}\n{output}")
        return self.fire("PostToolUse", **call, tool_response={"stdout": output, "stderr": "", "interrupted": False})

    def really(self, command):
        done = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True, text=True)
        return self.bash(command, done.stdout + done.stderr, done.returncode)

    def stop(self):
        assert self.fire("Stop", stop_hook_active=False) == ""

    def _write(self, add=lambda: None):
        if self.log:
            before = len(self.log.rows)
            add()
            for row in self.log.rows[before:]:
                row["timestamp"] = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
            self.log.save(self.transcript)


def hook(event, *options, python=()):
    """One real `mem hooks run`, which always exits with 0."""
    sent = event if isinstance(event, bytes) else json.dumps(event).encode()
    command = [sys.executable, *python, "-m", "hardwon", "hooks", "run", *options]
    return subprocess.run(command, input=sent, capture_output=True, check=True, timeout=120)


def through_a_process(event):
    done = hook(event)
    assert done.stderr == b""
    if not done.stdout:
        return ""
    reply = json.loads(done.stdout)["hookSpecificOutput"]
    assert reply["hookEventName"] == event["hook_event_name"]
    return reply["additionalContext"]


def await_learning():
    deadline = time.monotonic() + 120
    while spool.due():
        assert time.monotonic() < deadline, outages.current()
        time.sleep(0.05)


def git(*args, cwd):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *args], cwd=cwd, check=True, capture_output=True)
