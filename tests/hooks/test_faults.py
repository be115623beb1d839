"""A hook never troubles its agent, and loses nothing."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest

from hardwon.hooks import outages, spool
from hardwon.hooks.asking import Asker
from hardwon.hooks.background.learning import learn
from hardwon.hooks.folder import home as hooks_home
from hardwon.hooks.teaching import HOW
from hardwon.model.access import NewKey
from hardwon.settings import Settings
from tests.hooks.agent import MEM, Claude, await_learning, hook, through_a_process
from tests.transcripts import NO_UPSTREAM, pushing

FAILURE = {
    "session_id": "one",
    "hook_event_name": "PostToolUseFailure",
    "tool_name": "Bash",
    "tool_input": {"command": "git push"},
    "error": "Exit code 128\n" + NO_UPSTREAM.format("login"),
}


@contextmanager
def replying(reply):
    """A server that gives one reply, or with None accepts and never answers."""

    def serve():
        with suppress(OSError), listener.accept()[0] as connection:
            connection.recv(65536)
            connection.sendall(reply)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        if reply is not None:
            threading.Thread(target=serve, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (None, "took too long"),
        (b"", "(empty) is not Hardwon's"),
        (b"HTTP/1.1 502 Bad Gateway\r\n\r\n<html>", "502 Bad Gateway"),
        (b'HTTP/1.1 503 Unavailable\r\n\r\n{"detail": "the store is away"}', "the store is away"),
        (b'HTTP/1.1 200 OK\r\n\r\n{"welcome": true}', "matches"),
    ],
)
def test_a_hanging_or_failing_service_is_noted_and_not_shown(reply, cause, monkeypatch):
    if reply is None:
        monkeypatch.delenv("MEM_HOOKS_TIMEOUT")
    with replying(reply) as url:
        monkeypatch.setenv("MEMORY_SERVICE_URL", url)
        assert hook(FAILURE).stdout == b""
    [outage] = outages.current()
    assert cause in outage.detail


def test_a_gateways_chunked_reply_is_read(monkeypatch):
    chunks = b'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\n{"a"\r\n4\r\n: 1}\r\n0\r\n\r\n'
    with replying(chunks) as url:
        monkeypatch.setenv("MEMORY_SERVICE_URL", url)
        assert Asker().ask("brief") == {"a": 1}


def test_no_event_is_lost_while_the_service_is_down(serving, service, memory, checkout, monkeypatch):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        monkeypatch.setenv("MEMORY_SERVICE_URL", f"http://127.0.0.1:{port}")
        monkeypatch.setenv("MEMORY_API_KEY", service.keys.create(NewKey(name="agent", rights="contribute")))
        agent = Claude(checkout("shop", "cart"), "one", through_a_process, keeps_transcript=False)
        agent.really("git push")
        agent.really("git push -u origin cart")
        agent.stop()
        assert "no answer" in learn()
        told = subprocess.run([*MEM, "status"], capture_output=True, text=True).stderr
    assert "asking has failed since" in told
    assert "1 conversation to deliver" in told

    with serving("--port", port):
        assert through_a_process({"session_id": "two", "hook_event_name": "SessionStart"}) == HOW
        await_learning()
        assert learn() is None
        assert json.loads(subprocess.check_output([*MEM, "status", "--json"]))["hooks"] == {"waiting": 0, "outages": []}
    assert [(fix.steps, fix.successes) for fix in memory.fixes().fixes] == [(["git push -u origin cart"], 1)]


def test_an_erased_fix_is_not_answered_again(memory):
    memory.ingest(pushing())
    assert "origin login" in through_a_process(FAILURE)
    memory.forget(memory.fixes().fixes[0].id)
    assert through_a_process({**FAILURE, "session_id": "two"}) == ""
    assert outages.current() == []


@pytest.mark.parametrize("sent", [b"", b"[]", b"\xff{", b"[" * 100_000, b'{"hook_event_name": 5}'], ids=len)
def test_input_that_is_no_event_is_named(sent):
    done = hook(sent, "--an-unknown-option")
    assert done.stdout == b""
    assert b"no hook event" in done.stderr


def test_a_folder_that_cannot_be_written_still_exits_with_0(home):
    home.write_text("a file")
    assert hook(FAILURE).stdout == b""


@pytest.mark.parametrize("transcript", [__file__, ""], ids=["with a transcript", "without"])
def test_a_hook_with_nothing_to_say_loads_only_the_standard_library(transcript):
    def loaded(log):
        return {line.rpartition("|")[2].strip() for line in log.decode().splitlines()}

    event = {**FAILURE, "hook_event_name": "PostToolUse", "transcript_path": transcript}
    bare = subprocess.run([sys.executable, "-X", "importtime", "-c", "pass"], capture_output=True).stderr
    added = loaded(hook(event, python=["-X", "importtime"]).stderr) - loaded(bare)
    packages = {name.partition(".")[0] for name in added} - sys.stdlib_module_names - {"org"}  # `copy` tries Jython's
    assert packages == {"hardwon"}
    parts = {name.split(".")[1] for name in added if name.startswith("hardwon.")}
    to_record_the_step = set() if transcript else {"model", "programs", "redaction", "repositories"}
    assert parts == {"advising", "hooks", "marks"} | to_record_the_step


def test_the_hooks_and_the_store_agree_on_the_default_folder(monkeypatch):
    monkeypatch.delenv("MEM_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert hooks_home() == Settings.read().home
    assert not spool.due()
