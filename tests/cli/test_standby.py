"""`mem context` as a real process, which another that stays loaded answers for."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from hardwon import Memory

ERROR = "fatal: The current branch cart has no upstream branch."


@pytest.fixture
def sockets(monkeypatch):
    """Deleting its socket ends the process."""
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        monkeypatch.delenv("MEM_KEEP_LOADED")
        yield Path(folder) / f"hardwon-{os.getuid()}"


def context(*args, piped=b"", **variables):
    command = [sys.executable, "-X", "importtime", "-m", "hardwon", "context", *args]
    done = subprocess.run(command, input=piped, capture_output=True, env=os.environ | variables, check=False)
    remarks = [line for line in done.stderr.decode().splitlines() if not line.startswith("import time:")]
    return (done.returncode, done.stdout, remarks), b"hardwon.cli" in done.stderr


def test_it_prints_what_the_command_itself_would_from_each_callers_store(sockets, memory, tmp_path):
    memory.add_fix(ERROR, ["git push -u origin café"])
    with Memory(home=(elsewhere := str(tmp_path / "other"))) as other:
        other.add_fix(ERROR, ["git config push.autoSetupRemote true"])

    answers = set()
    for args, options in [((ERROR,), {}), (("-",), {"piped": ERROR.encode() + b"\n\xff", "MEM_HOME": elsewhere})]:
        said, was_loaded_here = context(*args, **options)
        assert (said, True) == context(*args, **options, MEM_KEEP_LOADED="false")
        assert not was_loaded_here
        answers.add(said[1])
    assert len(answers) == 2
    assert len(list(sockets.glob("*.sock"))) == 1


def test_an_answer_is_never_stale(sockets, memory):
    assert context(ERROR) == ((0, b"", ["No fix is known for this error."]), False)
    memory.add_fix(ERROR, ["git push -u origin cart"])
    assert b"git push -u origin cart" in context(ERROR)[0][1]


def test_a_refusal_is_the_commands_own_and_keeps_what_was_piped(sockets):
    (code, _, remarks), _ = context("-", "--limit", "0", piped=ERROR.encode())
    assert code == 1
    assert "limit" in remarks[0]


def test_a_folder_that_others_can_enter_is_sent_nothing(sockets):
    sockets.mkdir()
    sockets.chmod(0o777)
    assert context(ERROR) == ((0, b"", ["No fix is known for this error."]), True)
    assert not list(sockets.iterdir())
