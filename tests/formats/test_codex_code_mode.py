import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from hardwon.formats.agents.codex_scripts import ScriptedCall, calls_in
from hardwon.model.endings import GAP, NO_ENDING
from tests.formats.agent_logs import codex, codex_script, older_codex
from tests.logs import codex_row, lines

MAKE = "await tools.exec_command({cmd: 'make'})"
ENDED = json.dumps({"exit_code": 2, "output": "no"})


def calls(runs, rows):
    return [(one.command, one.text, one.exit_code) for one in runs(lines(rows))[0].records[2:]]


@seed(17)
@settings(max_examples=50, deadline=None, database=None)
@given(st.text(), st.booleans())
def test_any_command_comes_out_of_its_string(command, is_escaped):
    source = f"text(await tools.exec_command({{cmd: {json.dumps(command, ensure_ascii=is_escaped)}}}))"
    assert calls_in(source) == [ScriptedCall("exec_command", {"cmd": command})]


def test_constants_are_filled_in_and_comments_and_strings_hold_no_calls():
    source = """// tools.exec_command({cmd: 'rm -rf x'})
        const name = 'web', cmd = `make ${name}` + " 'tools.x()'"; await tools.exec_command({cmd, 'tty': true})"""
    assert calls_in(source) == [ScriptedCall("exec_command", {"cmd": "make web 'tools.x()'", "tty": True})]


@pytest.mark.parametrize(
    "source",
    [
        f"if (load('x')) {MAKE}",
        f"for (const x of [1, 2]) {MAKE}",
        "await Promise.all(['a'].map(cmd => tools.exec_command({cmd})))",
        "let cmd = 'a'; cmd = 'b'; await tools.exec_command({cmd})",
        "await tools.exec_command({cmd: `make ${load('x')}`})",
    ],
)
def test_a_computed_call_is_a_gap_without_its_output(runs, source):
    assert calls(runs, [*older_codex(), *codex_script(source, "a file's text")]) == [("", GAP, None)]


def test_outputs_go_to_their_calls_only_if_they_can_be_told_apart(runs):
    source = f"const a = {MAKE}, b = await tools.exec_command({{cmd: 'ninja'}}); text(a); text(b)"
    rows = [*older_codex(), *codex_script(source, ENDED, ENDED.replace("2", "0")), *codex_script(source, "no\nno")]
    unknown = [("make", NO_ENDING, None), ("ninja", NO_ENDING, None)]
    assert calls(runs, rows) == [("make", "no", 2), ("ninja", "no", 0), *unknown]


def test_a_script_that_runs_on_ends_with_its_wait(runs):
    started = codex_script(f"text({MAKE})", ending="running with cell ID 9")
    wait = codex_row("response_item", type="function_call", name="wait", call_id="script", arguments='{"cell_id": "9"}')
    assert calls(runs, [*older_codex(), *started, wait, codex_script("", ENDED)[-1]]) == [("make", "no", 2)]


def test_an_mcp_call_has_its_servers_name_and_its_verdict(runs):
    result = {"content": [{"type": "text", "text": "No such order"}], "isError": True}
    item = {"type": "McpToolCall", "server": "shop", "tool": "refund", "arguments": {"id": 7}, "result": result}
    script = codex_script("text(await tools.mcp__shop__refund({id: 7}))", json.dumps(result), items=[item])
    for rows in ([*codex(), *script], [*older_codex(), script[0], script[-1]]):
        [*_, call] = runs(lines(rows))[0].records
        assert (call.tool, call.command, call.text, call.is_error) == (
            "mcp__shop__refund",
            '{"id": 7}',
            "No such order",
            True,
        )


def test_a_command_that_left_the_sandbox_says_so(runs):
    item = {"type": "CommandExecution", "command": ["bash", "-lc", "make"], "exit_code": 0}
    source = "await tools.exec_command({cmd: 'make', sandbox_permissions: 'require_escalated'})"
    assert calls(runs, [*codex(), *codex_script(source, items=[item])]) == [("make\n# outside the sandbox", "", 0)]
