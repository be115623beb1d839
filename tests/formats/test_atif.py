import json

import pytest

from hardwon.model.problems import InvalidInputError


def trajectory(*steps):
    return json.dumps({"schema_version": "ATIF-v1.6", "session_id": "placeholder", "steps": steps}, indent=1)


def step(calls, *results, message=""):
    return {"source": "agent", "message": message, "tool_calls": calls, "observation": {"results": results}}


def call(name, **arguments):
    return {"tool_call_id": name, "function_name": "bash_command", "arguments": arguments}


def results(runs, *steps):
    [run] = runs(trajectory(*steps))
    return [(one.command, one.text, one.exit_code) for one in run.records if one.role == "tool_result"]


def test_results_are_joined_by_id_and_else_by_position_within_their_step(runs):
    both = step([call("a", command="ls"), call("b", command="pwd")], {"source_call_id": "b", "content": "/"}, {})
    found = results(runs, both, step([call("c", command="id")]), step([], {"content": "Dispatched"}))
    assert found == [("pwd", "/", None), ("ls", "", None), ("", "Dispatched", None)]


def test_a_screen_loses_its_prompts_and_belongs_to_all_that_was_typed(runs):
    screen = "New Terminal Output:\n\nroot@box:/app# cd src\nroot@box:/app/src# make\nno rule\nroot@box:/app/src# "
    typed = step([call("a", keystrokes="cd src\n"), call("b", keystrokes="make\n")], {"content": screen})
    assert results(runs, typed) == [("cd src\nmake", "no rule", None)]


def test_a_call_can_be_written_in_the_message(runs):
    message = "Now.\n<function=execute_bash>\n<parameter=command>make > log</parameter>\n</function>"
    output = "no rule\n[Current working directory: /app]\n[Command finished with exit code 2]"
    assert results(runs, step([], {"content": output}, message=message)) == [("make > log", "no rule", 2)]


def test_a_session_id_tells_a_run_only_together_with_a_time(runs):
    undated, more = {"source": "user", "message": "Hi"}, step([], message="Hello")
    dated = {**undated, "timestamp": "2026-03-02T09:00:00Z"}
    assert runs(trajectory(undated))[0].run_id != runs(trajectory(undated, more))[0].run_id
    assert runs(trajectory(dated))[0].run_id == runs(trajectory(dated, more))[0].run_id


def test_an_unknown_source_is_named(runs):
    with pytest.raises(InvalidInputError, match=r"steps\[0\]: source"):
        runs(trajectory({"source": "robot"}))
