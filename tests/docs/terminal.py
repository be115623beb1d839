"""A reader's terminal. Bash runs each command, and hands each `mem` in it to this process, which saves its start."""

import os
import shlex
import socket
import subprocess
from pathlib import Path

from typer.testing import CliRunner

from hardwon.cli import app
from hardwon.cli.guards import DENIED
from tests.servers.hardwon import Daemon

_SCRIPT = """
mem() {{
    if [ "$1" = run ]; then command mem "$@"; return 0; fi  # its streams and its exit code are its command's
    printf '%s\\0' "$@" > ~/.mem-args; env -0 > ~/.mem-env; cat > ~/.mem-in
    echo >&{line}; read -r <&{line}
    cat ~/.mem-out; cat ~/.mem-err >&2
}}
trap 'env -0 > ~/.mem-env' EXIT
{command}
"""


class Terminal:
    def __init__(self, monkeypatch, jobs):
        self._monkeypatch, self._jobs = monkeypatch, jobs
        self.stand_ins = {}
        """What the reader types in place of a page's made-up address, path or id; a function, if it comes later."""
        self.printed = []

    def type(self, command):
        """Fails if the command does, or any `mem` in it."""
        text = command.text
        for written, own in self.stand_ins.items():
            if written in text:
                text = text.replace(written, str(own() if callable(own) else own))
        if command.in_background:
            program, *args = shlex.split(text)
            assert program == "mem", f"only `mem` is run in the background: {text}"
            self._jobs.enter_context(Daemon(*args))
            return ""
        code = _run_in_bash(text)
        self.printed.append(printed := _own("screen").read_text(encoding="utf-8"))
        assert code == 0, f"{text}\nprinted:\n{printed}"
        for name, value in _variables().items():
            self._monkeypatch.setenv(name, value)
        if text.startswith("cd "):
            self._monkeypatch.chdir(os.environ["PWD"])
        return printed


def _run_in_bash(text):
    ours, theirs = socket.socketpair()
    ours.settimeout(120)
    script = _SCRIPT.format(line=theirs.fileno(), command=text)
    with theirs, _own("screen").open("w") as screen:
        streams = {"stdin": subprocess.DEVNULL, "stdout": screen, "stderr": screen, "pass_fds": [theirs.fileno()]}
        bash = subprocess.Popen(["bash", "-a", "-c", script], env=os.environ, **streams)
    with bash, ours:
        while ours.recv(1):
            _run_mem(text)
            ours.send(b"\n")
    return bash.returncode


def _run_mem(text):
    given = {"args": _listed("args"), "env": _variables(), "input": _own("in").read_bytes()}
    result = CliRunner().invoke(app, prog_name="mem", catch_exceptions=False, **given)
    is_denied = given["args"][:1] == ["check"] and "Stopped by" in result.stdout
    assert result.exit_code == (DENIED if is_denied else 0), f"{text}\nprinted:\n{result.output}"
    _own("out").write_bytes(result.stdout_bytes)
    _own("err").write_bytes(result.stderr_bytes)


def _variables():
    return dict(one.split("=", 1) for one in _listed("env") if not one.startswith("BASH_FUNC_"))


def _listed(name):
    return os.fsdecode(_own(name).read_bytes()).split("\0")[:-1]


def _own(name):
    return Path.home() / f".mem-{name}"
