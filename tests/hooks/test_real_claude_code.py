"""The real Claude Code, in a scratch home, with a scripted model on loopback."""

import json
import os
import subprocess

import pytest

from hardwon import Guard
from hardwon.hooks import guarding, installing
from hardwon.hooks.agents import agent_named
from hardwon.hooks.showing import RULES_FRAME
from tests.hooks.agent import await_learning
from tests.servers.models import Raw, ScriptedModel
from tests.servers.programs import program

LESSON = "Stamps are folders in this project."


def call(tool, **arguments):
    def answer(request):
        usage = {"input_tokens": 1, "output_tokens": 1}
        block = {"type": "tool_use", "id": f"call_{len(request['messages'])}", "name": tool, "input": {}}
        message = {"id": f"m{len(request['messages'])}", "role": "assistant", "content": [], "usage": usage}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
        events = [
            {"type": "message_start", "message": message},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": usage},
            {"type": "message_stop"},
        ]
        body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
        return Raw(200, body, {"content-type": "text/event-stream"})

    return answer


@pytest.fixture
def folder(checkout, memory):
    guard = Guard(never="touch", instead="mkdir")
    memory.remember("Stamps", LESSON, kind="correction", guard=guard, verified=True, project="shop")
    installing.install_hooks(agent_named("claude-code"), installing.Scope.USER)
    return checkout("shop", "cart")


def converse(folder, *script, usual="Done."):
    """Returns the messages of each request to the model, as JSON."""
    with ScriptedModel() as model:
        model.script, model.usual = list(script), usual
        env = {name: value for name, value in os.environ.items() if name.startswith(("MEM_", "PYTHONPATH", "HOME"))}
        env |= {
            "PATH": f"{program('node').parent}:/usr/bin:/bin",
            "ANTHROPIC_BASE_URL": model.url,
            "ANTHROPIC_API_KEY": "dummy",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "HTTPS_PROXY": model.url,  # it refuses whatever else would be called
            "NO_PROXY": "127.0.0.1",
        }
        command = [program("claude"), "-p", "Get it done", "--allowedTools", "Bash,Write", "--max-turns", "20"]
        subprocess.run(command, cwd=folder, env=env, input=b"", capture_output=True, check=True, timeout=180)
    await_learning()
    return [json.dumps(request["messages"]) for request in model.requests]


def test_a_guard_stops_the_call_and_the_models_next_request_holds_the_lesson(folder, memory):
    memory.remember("SQL", "Write SQL in capitals.", guard=Guard(editing="*.sql"), verified=True, project="shop")
    tested = Guard(before="mkdir released", require="git status")
    memory.remember("Look", "Look before a release.", guard=tested, verified=True, project="shop")
    requests = converse(
        folder,
        call("Bash", command="cd . && touch stamp"),
        call("Write", file_path=str(folder / "a.sql"), content="select 1"),
        call("Bash", command="mkdir released early"),
        call("Bash", command="git status"),
        call("Bash", command="mkdir released"),
    )
    assert RULES_FRAME in requests[0]
    assert "mem lesson" in requests[0]
    stop = f"{LESSON}\\n  Run this in its place: mkdir"
    assert (stop in requests[0], stop in requests[1]) == (False, True)
    assert ("in capitals" in requests[1], "in capitals" in requests[2]) == (False, True)
    assert {one.name for one in folder.iterdir()} == {".git", "a.sql", "released"}
    assert (memory.fixes().fixes, memory.proposals().proposals) == ([], [])  # a stop teaches nothing


def test_a_model_that_never_gives_up_has_its_turn_ended(folder):
    requests = converse(folder, usual=call("Bash", command="touch stamp"))
    assert len(requests) == guarding.DENIALS + guarding.QUESTIONS + 1
    assert not (folder / "stamp").exists()
