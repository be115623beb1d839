"""`mem run` is as if it were not there, and records what it ran."""

import os
import shlex
import signal
import subprocess
import sys
import time
from unittest.mock import Mock

import pytest

from hardwon.hooks import shell
from hardwon.hooks.background.learning import learn
from hardwon.hooks.passing_through import pass_through
from tests.hooks.agent import MEM, await_learning
from tests.transcripts import NO_UPSTREAM, pushing

PASSING = [
    sys.executable,
    "-c",
    "import sys, hardwon.hooks.passing_through as p; sys.exit(p.pass_through(sys.argv[1:])[0])",
]


def test_input_output_and_exit_code_pass_through_unchanged():
    sent = bytes(range(256)) * 2000
    done = subprocess.run([*PASSING, "sh", "-c", "cat; printf oops >&2; exit 7"], input=sent, capture_output=True)
    assert (done.stdout == sent, done.stderr, done.returncode) == (True, b"oops", 7)


def test_joined_streams_keep_their_order():
    script = "for n in 1 2 3 4 5; do echo $n; echo $n >&2; done"
    printed = subprocess.check_output([*PASSING, "sh", "-c", script], stderr=subprocess.STDOUT)
    assert printed.replace(b"\n", b"") == b"1122334455"


def test_a_terminal_stays_one():
    reading, writing = os.openpty()
    subprocess.run([*PASSING, "sh", "-c", "test -t 1 && echo yes"], stdout=writing, check=True)
    assert os.read(reading, 100) == b"yes\r\n"
    os.close(reading)
    os.close(writing)


def test_a_signal_reaches_the_command():
    with subprocess.Popen([*PASSING, "sh", "-c", "echo ready; exec sleep 60"], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM


def test_a_reader_that_leaves_ends_the_command():
    with subprocess.Popen([*PASSING, "yes"], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
    assert process.returncode == 128 + signal.SIGPIPE


def test_a_process_that_the_command_leaves_behind_is_not_waited_for(capfd):
    code, output = pass_through(["sh", "-c", "sleep 60 & echo $!"])
    os.kill(int(output), signal.SIGKILL)  # it raises if that process has ended
    assert code == 0


def test_both_ends_of_a_long_output_are_kept(capfd):
    _, output = pass_through(["seq", "500000"])
    assert (output[:4], output[-7:], len(output) < 250_000) == ("1\n2\n", "500000\n", True)


@pytest.mark.parametrize(("program", "code"), [("no-such-program", 127), ("/", 126)])
def test_a_program_that_cannot_start_fails_as_in_a_shell(program, code, capfd):
    assert pass_through([program]) == (code, capfd.readouterr().err)


def test_one_shell_is_one_run_and_ci_waits_until_it_is_stored(memory, monkeypatch):
    run = shlex.join([*MEM, "run"])
    subprocess.run(f"{run} -- true; {run} --project default echo -n -- a; true", shell=True, check=True)
    await_learning()
    monkeypatch.setenv("CI", "true")
    subprocess.run(f"{run} -- true; true", shell=True, check=True)
    assert (memory.status().runs, memory.status().records) == (2, 3)


def test_a_person_sees_the_fix_each_time_and_trying_it_counts_once(in_process, memory, tmp_path, monkeypatch, capfd):
    program = tmp_path / "git"
    program.write_text(f"#!/bin/sh\n[ $# = 4 ] && exit\necho '{NO_UPSTREAM.format('login')}' >&2\nexit 128\n")
    program.chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr("hardwon.hooks.launching.launch", lambda _: learn())
    memory.ingest(pushing())
    id = memory.fixes().fixes[0].id
    assert [shell.run(["git", "push"]) for _ in range(2)] == [128, 128]
    assert capfd.readouterr().err.count("git push -u origin login") == 2
    assert shell.run(["git", "push", "-u", "origin", "login"]) == 0
    assert memory.get(id).fix.successes == 2


def test_a_memory_that_cannot_be_used_changes_no_exit_code(home, capfd):
    home.write_text("a file")
    assert shell.run(["sh", "-c", "exit 3"]) == 3
    assert "may not be recorded" in capfd.readouterr().err


def test_ci_is_told_of_a_step_that_could_not_be_delivered(monkeypatch, capfd):
    monkeypatch.setenv("MEMORY_SERVICE_URL", "not a URL")
    assert shell.run(["true"], wait=True) == 0
    assert "still waits in the spool" in capfd.readouterr().err


def test_a_failure_does_not_wait_for_the_turn_of_a_killed_agent(claude, monkeypatch):
    claude().prompt("Publish the branch")
    monkeypatch.setattr("hardwon.hooks.spool._ABANDONED_SECONDS", 0)
    monkeypatch.setattr("hardwon.hooks.launching.launch", lambda _: None)
    monkeypatch.setattr(shell, "time", Mock(wraps=time, sleep=lambda _: pytest.fail("it waited")))
    assert shell.run(["false"], run_id="one") == 1
