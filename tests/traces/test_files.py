import asyncio
import json
from pathlib import Path

import pytest
from langchain_core.load import dumps
from langchain_core.messages import messages_to_dict
from pydantic_ai.messages import ModelMessagesTypeAdapter, ModelRequest, ModelResponse, ToolCallPart, ToolReturnPart

from hardwon.model.endings import NO_ENDING, NOT_RUN
from tests.traces.agents import CORRECTING, REPLY, TASK, run_langchain, run_pydantic_ai
from tests.traces.spans import ERROR, correcting, export, span, tool


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "saved.json").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "saved.json"

    return save


def assert_teaches_the_fix(mem, path):
    [run] = mem.json("ingest", path, "--dry-run")
    told = [(record["role"], record["text"], record.get("is_error")) for record in run["records"]]
    results = [("tool_result", ERROR, True), ("tool_result", "Created", None)]
    assert told == [("user", TASK, None), *results, ("assistant", REPLY, None)]
    mem("ingest", path)
    mem("ingest", path)
    [fix] = mem.json("fixes")["fixes"]
    assert ("eu-west-1" in fix["steps"][0], fix["successes"]) == (True, 1)


@pytest.mark.parametrize(
    "save",
    [
        lambda state: json.dumps(messages_to_dict(state["messages"])),
        lambda state: dumps(state["messages"]),
        lambda state: dumps(state, pretty=True),
        lambda state: "\n".join(message.model_dump_json() for message in state["messages"]),
        lambda state: json.dumps({"values": {"messages": [message.model_dump() for message in state["messages"]]}}),
    ],
    ids=["messages_to_dict", "dumps", "state", "model_dump", "thread"],
)
def test_langchains_saved_messages_teach_the_fix(mem, saved, save):
    assert_teaches_the_fix(mem, saved(save(run_langchain())))


def test_pydantic_ais_saved_messages_teach_the_fix(mem, saved):
    assert_teaches_the_fix(mem, saved(asyncio.run(run_pydantic_ai()).all_messages_json()))


@pytest.mark.parametrize(
    "save",
    [
        lambda calls: asyncio.run(run_pydantic_ai(calls)).all_messages_json(),
        lambda calls: dumps(run_langchain(calls)),
    ],
    ids=["Pydantic AI", "LangChain"],
)
def test_refused_arguments_are_an_error_in_the_same_words(mem, saved, save):
    [run] = mem.json("ingest", saved(save([{"name": "logs"}, CORRECTING[1]])), "--dry-run")
    assert run["records"][1]["text"] == "ValidationError: region: Field required"


@pytest.mark.parametrize(("outcome", "mark"), [("denied", NOT_RUN), ("skipped", NOT_RUN), ("interrupted", NO_ENDING)])
def test_a_call_that_pydantic_ai_did_not_finish_has_not_passed(mem, saved, outcome, mark):
    asked, answered = ToolCallPart("pay", {}, "1"), ToolReturnPart("pay", "No", "1", outcome=outcome)
    messages = ModelMessagesTypeAdapter.dump_json([ModelResponse([asked]), ModelRequest([answered])])
    [run] = mem.json("ingest", saved(messages), "--dry-run")
    assert mark in run["records"][0]["text"]


def test_an_earlier_pydantic_ais_retry_prompt_is_a_failure(mem, jsonl):
    asked = {"part_kind": "tool-call", "tool_name": "pay", "args": '{"order": 7}', "tool_call_id": "1"}
    retry = {"part_kind": "retry-prompt", "tool_name": "pay", "content": "No such order", "tool_call_id": "1"}
    file = jsonl("old.jsonl", [{"kind": "response", "parts": [asked]}, {"kind": "request", "parts": [retry]}])
    [record] = mem.json("ingest", file, "--dry-run")[0]["records"]
    assert (record["command"], record["text"], record["is_error"]) == ('{"order": 7}', "No such order", True)


def test_a_stranger_among_saved_messages_is_named_and_nothing_is_stored(mem, jsonl):
    file = jsonl("chat.jsonl", [{"type": "human", "content": "Hello"}, {"type": "robot", "content": "Beep"}])
    assert "line 2: expected a langchain message" in mem.refuses("ingest", file)
    assert mem.json("status")["records"] == 0


def test_a_collectors_file_teaches_its_fix_whatever_lies_between_its_spans(mem, jsonl):
    asked, failed, passed = correcting()
    lines = [{"resourceMetrics": []}, export([passed, span(9, {})]), export([failed, passed]), export([asked])]
    with Path(file := jsonl("traces.jsonl", lines)).open("a") as written:
        written.write('{"resourceSpans": 3}\n{"resourceSpans": [{"reso')

    complaints = mem("ingest", file).stderr
    assert all(one in complaints for one in ("dropped 1 span of other kinds", "line 5", "line 6"))
    [fix] = mem.json("fixes", "--project", "shop")["fixes"]
    assert "eu-west-1" in fix["steps"][0]
    assert "shop: 4 spans read, with 3 tool calls; 1 dropped" in mem("status").stdout


def test_a_trace_that_a_rotation_split_and_the_route_also_took_is_one_run(mem, jsonl, client):
    asked, failed, passed = correcting()
    client.post("/v1/traces", json=export([failed]))
    mem("ingest", jsonl("new.jsonl", [export([passed])]), jsonl("old.jsonl", [export([asked, failed])]))
    status = mem.json("status")
    assert (status["runs"], status["records"], status["fixes"]) == (1, 3, 1)


def test_a_file_without_content_names_the_setting_at_once_and_in_the_status(mem, jsonl):
    file = jsonl("traces.jsonl", [export([tool(1, "pay")])])
    assert "CAPTURE_MESSAGE_CONTENT" in mem("ingest", file, "--dry-run").stderr
    assert mem.json("status")["spans"] == []
    mem("ingest", file, "--project", "mine")
    assert [(one["project"], one["left_out_by"]) for one in mem.json("status")["spans"]] == [("mine", "genai")]


def test_an_excluded_service_is_not_stored(mem, jsonl):
    file = jsonl("traces.jsonl", [export(correcting()), export(correcting(), {"service.name": "payroll"})])
    mem("ingest", file, "--exclude", "payroll")
    status = mem.json("status")
    assert status["projects"] == [one["project"] for one in status["spans"]] == ["shop"]
