"""`mem mcp` as a process."""

import json
import subprocess
import sys

NOISY = """
import ctypes
from hardwon import Memory
from hardwon.__main__ import main

def noisily(self, *args, opening=Memory.__init__, **options):
    print("noise from Python", flush=True)
    ctypes.CDLL(None).write(1, b"noise from C", 12)
    opening(self, *args, **options)

Memory.__init__ = noisily
main()
"""


def test_standard_output_holds_protocol_only_and_a_note_goes_to_the_repositorys_project(tmp_path):
    (tmp_path / "shop/.git").mkdir(parents=True)
    (tmp_path / "shop/.git/HEAD").write_text("ref: refs/heads/main")
    greeting = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    note = {"name": "remember", "arguments": {"title": "A lesson", "content": "Its text"}}
    messages = [
        {"id": 1, "method": "initialize", "params": greeting},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": note},
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", NOISY, "mcp"], cwd=tmp_path / "shop", text=True, **pipes) as server:
        server.stdin.write("".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages))
        server.stdin.flush()
        replies = [json.loads(server.stdout.readline()) for _ in range(2)]
        rest, remarks = server.communicate()
    assert "in project shop" in replies[1]["result"]["content"][0]["text"]
    assert (rest, server.returncode) == ("", 0)
    assert "noise from Python" in remarks
    assert "noise from C" in remarks


def test_a_client_that_gave_up_waiting_for_the_new_protocol_is_served_the_old_one(tmp_path):
    client = {"name": "test", "version": "1"}
    envelope = {"protocolVersion": "2026-07-28", "clientInfo": client, "clientCapabilities": {}}
    probe = {"_meta": {f"io.modelcontextprotocol/{name}": value for name, value in envelope.items()}}
    greeting = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}
    messages = [
        {"id": 0, "method": "server/discover", "params": probe},
        {"id": 1, "method": "initialize", "params": greeting},
    ]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "hardwon", "mcp"], cwd=tmp_path, text=True, **pipes) as server:
        server.stdin.write("".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages))
        server.stdin.flush()
        reply = next(one for one in map(json.loads, server.stdout) if one["id"] == 1)
    assert reply["result"]["protocolVersion"] == "2025-11-25"
