import json

import pytest

from hardwon.formats.agents.messages import records_of_messages
from hardwon.model.problems import InvalidInputError
from tests.logs import lines
from tests.transcripts import pushing

ASKED = {"role": "user", "content": "Build it"}
FUNCTION = {"name": "bash", "arguments": '{"command": "make"}'}
CALLED = {"role": "assistant", "content": None, "tool_calls": [{"id": "a", "function": FUNCTION}]}
USED = {"type": "tool_use", "id": "a", "name": "bash", "input": {"command": "make"}}
FOOTER = "\r\n(Open file: n/a)\n(Current directory: /shop)\nbash-$"
LISTS = {
    "chat": [CALLED, {"role": "tool", "tool_call_id": "a", "content": "no rule"}],
    "a list of ids and a footer": [CALLED, {"role": "tool", "tool_call_ids": ["a"], "content": "no rule" + FOOTER}],
    "functions": [{"role": "assistant", "function_call": FUNCTION}, {"role": "function", "content": "no rule"}],
    "responses": [
        {"type": "reasoning", "summary": []},
        {"type": "function_call", "call_id": "a", **FUNCTION},
        {"type": "function_call_output", "call_id": "a", "output": "no rule"},
    ],
    "anthropic": [
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm"}, USED]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "content": "no rule"}]},
    ],
}


@pytest.mark.parametrize("messages", LISTS.values(), ids=LISTS)
def test_every_dialect_gives_the_same_records(messages):
    found = [(one.role, one.command, one.text) for one in records_of_messages([ASKED, *messages])]
    assert found == [("user", None, "Build it"), ("tool_result", "make", "no rule")]


def test_another_tools_arguments_are_its_command_and_text_beside_a_result_is_kept():
    result = {"type": "tool_result", "tool_use_id": "a", "content": "Sold out", "is_error": True}
    call = {"role": "assistant", "content": [{**USED, "name": "book", "input": {"seat": "4A"}}]}
    booked, said = records_of_messages([call, {"role": "user", "content": [result, {"type": "text", "text": "Why?"}]}])
    assert (booked.tool, booked.command, booked.is_error, said.text) == ("book", '{"seat": "4A"}', True, "Why?")


def test_a_result_without_a_call_has_no_command():
    [record] = records_of_messages([{"role": "tool", "tool_call_id": "lost", "content": "git push\nfatal: no"}])
    assert record.command == ""


@pytest.mark.parametrize("other", [[], pushing(), ["text"], [{"role": "user"}], [{"type": []}]])
def test_any_other_list_is_none(other):
    assert records_of_messages(other) is None


@pytest.mark.parametrize("bad", ["text", {"role": "robot", "content": "x"}, {"role": "user", "text": "x"}])
def test_a_bad_entry_is_named(bad):
    with pytest.raises(InvalidInputError, match=r"messages\[1\]"):
        records_of_messages([ASKED, bad])


def test_a_list_is_one_run_however_it_is_saved(runs):
    messages = [ASKED, *LISTS["chat"]]
    [run] = runs(json.dumps(messages))
    for text in (lines(messages), json.dumps({"messages": messages}, indent=2), json.dumps({"history": messages})):
        assert runs(text) == [run]


def test_lists_that_open_alike_are_different_runs(runs):
    one, other = runs(lines([{"messages": [ASKED]}, {"messages": [ASKED, *LISTS["chat"]]}]))
    assert one.run_id != other.run_id
