import json

import pytest

from hardwon.learn import read_run
from tests.logs import codex_call, codex_row, lines

PARENT, OWN, LATER = (f"019d000{digit}-0000-7000-8000-000000000000" for digit in "123")
META = codex_row("session_meta", id=OWN, cwd="/gone/shop", git={"repository_url": "git@host.test:acme/shop.git"})
DENIED = (
    "exec_command failed for `/bin/sh -lc make`: SandboxDenied { output: ExecToolCallOutput { exit_code: 2, "
    'aggregated_output: StreamOutput { text: "no \\"x\\"\\n", truncated_after_lines: None } } }'
)
OUTPUTS = {
    "shell_command": ({"command": "make"}, 'Exit code: 2\nWall time: 1 seconds\nOutput:\nno "x"\n'),
    "exec_command": ({"cmd": "make"}, 'Chunk ID: 1\nProcess exited with code 2\nOutput:\nno "x"\n'),
    "shell": ({"command": ["bash", "-lc", "make"]}, json.dumps({"output": 'no "x"\n', "metadata": {"exit_code": 2}})),
    "exec": ({"cmd": "make"}, DENIED),
}


def typed(text, role="user"):
    return codex_row("response_item", type="message", role=role, content=[{"type": "input_text", "text": text}])


@pytest.mark.parametrize("tool", OUTPUTS)
def test_each_shell_tool_gives_its_command_output_and_code(runs, tool):
    [run] = runs(lines([META, *codex_call(tool, *OUTPUTS[tool])]))
    assert [(one.command, one.text, one.exit_code) for one in run.records] == [("make", 'no "x"\n', 2)]
    assert (run.run_id, run.folder, run.remote) == (f"codex:{OWN}", "/gone/shop", "git@host.test:acme/shop.git")


def test_a_command_that_runs_on_ends_with_its_whole_output(runs):
    started = codex_call(
        "exec_command", {"cmd": "make"}, "Chunk ID: 1\nProcess running with session ID 7\nOutput:\na\n"
    )
    ended = codex_call("write_stdin", {"session_id": 7}, "Chunk ID: 2\nProcess exited with code 1\nOutput:\nerror: b")
    [run] = runs(lines([META, *started, *ended, *started]))
    assert [(one.command, one.exit_code) for one in run.records] == [("make", None), ("make", 1), ("make", None)]
    assert run.records[1].text == "a\nerror: b"
    assert [one.passed_on_retry for one in read_run(run.records).sightings] == [False]


def test_instructions_and_repeats_are_left_out(runs):
    repeat = codex_row("event_msg", type="user_message", message="Build it")
    [run] = runs(lines([META, typed("Rules", "developer"), typed("<environment_context>"), typed("Build it"), repeat]))
    assert [one.text for one in run.records] == ["Build it"]


def test_a_fork_does_not_store_its_parents_turns_again(runs):
    fork = codex_row("session_meta", id=OWN, forked_from_id=PARENT)
    inherited = [codex_row("session_meta", id=PARENT), codex_row("turn_context", turn_id=PARENT), typed("Old")]
    [run] = runs(lines([fork, *inherited, codex_row("turn_context", turn_id=LATER), typed("New")]))
    assert (run.run_id, [one.text for one in run.records]) == (f"codex:{OWN}", ["New"])


def test_leaving_the_sandbox_is_the_fix_whatever_was_done_before(runs):
    refused = "Chunk ID: 1\nProcess exited with code 1\nOutput:\nerror: open /cache/a: operation not permitted"
    passed = "Chunk ID: 2\nProcess exited with code 0\nOutput:\n"
    calls = [
        *codex_call("exec_command", {"cmd": "make"}, refused),
        *codex_call("exec_command", {"cmd": "mkdir /cache"}, passed),
        *codex_call("exec_command", {"cmd": "make", "sandbox_permissions": "require_escalated"}, passed),
    ]
    [fix] = read_run(runs(lines([META, *calls]))[0].records).occurrences
    assert [action.text for action in fix.actions] == ["# ask to run it outside the sandbox"]


@pytest.mark.parametrize("is_polled", [True, False])
def test_a_command_that_runs_on_ends_once_with_its_own_row(runs, is_polled):
    started = codex_call("exec_command", {"cmd": "make"}, "Chunk ID: 1\nProcess running with session ID 7\nOutput:\na")
    item = {"type": "CommandExecution", "id": "call_1", "process_id": "7", "aggregated_output": "ab", "exit_code": 1}
    poll = codex_call("write_stdin", {"session_id": 7}, "Chunk ID: 2\nProcess exited with code 1\nOutput:\nb", "call_2")
    [run] = runs(lines([META, *started, codex_row("event_msg", type="item_completed", item=item), *poll * is_polled]))
    assert [(one.command, one.text, one.exit_code) for one in run.records[1:]] == [("make", "ab", 1)]
