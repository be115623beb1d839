import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon.formats.otlp.spans import spans_in_json, spans_in_protobuf
from hardwon.formats.otlp.traces import Traces
from hardwon.model.endings import NOT_RUN
from hardwon.model.problems import InvalidInputError
from tests.traces.spans import as_protobuf, attributes, chat, correcting, export, span, tool


def runs_of(spans):
    (traces := Traces()).add(spans_in_json(export(spans)))
    return [ingest.records for ingest in traces.ingests()]


def raised(**exception):
    return [{"name": "exception", "attributes": attributes({f"exception.{k}": v for k, v in exception.items()})}]


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"error": "It broke"}, "It broke"),
        ({"error": "Traceback…", "events": raised(type="app.Denied", message="no role")}, "Denied: no role"),
        ({"error": "", "result": "no role", "events": raised(type="Retry", message="no role")}, "no role"),
        ({"said": {"error.type": "timeout"}}, "timeout"),
    ],
)
def test_an_error_is_taken_from_wherever_the_span_has_it(fields, text):
    [[record]] = runs_of([tool(1, "pay", {"order": 7}, **fields)])
    assert (record.text, record.is_error) == (text, True)


def test_a_shell_tool_gives_its_command_and_exit_code():
    [[record]] = runs_of([tool(1, "bash", {"command": "make test"}, "No rule", {"process.exit.code": 2})])
    assert (record.command, record.exit_code) == ("make test", 2)


def test_a_call_that_waits_for_approval_has_not_passed():
    [[record]] = runs_of([tool(1, "pay", {"order": 7}, said={"pydantic_ai.tool.deferral.name": "ApprovalRequired"})])
    assert record.text.startswith(NOT_RUN)


def test_a_prompt_that_an_agent_and_its_model_both_hold_is_one_record():
    [records] = runs_of([chat(2, "Pay it"), chat(1, "Pay it", "invoke_agent"), chat(3, "Pay it")])
    assert [record.text for record in records] == ["Pay it"]


def test_traces_are_runs_apart_unless_their_tools_have_only_a_conversation_in_common():
    def two_traces(**fields):
        said = {"gen_ai.conversation.id": "c"}
        return [tool(n, "pay", {}, "Paid", said, traceId=f"{n:032x}", **fields) for n in (1, 2)]

    assert list(map(len, runs_of(two_traces()))) == [1, 1]
    assert list(map(len, runs_of(two_traces(parentSpanId="")))) == [2]


def test_a_span_of_both_conventions_is_read_by_the_one_that_has_its_content():
    [[record]] = runs_of([tool(1, "pay", {"order": 7}, "Paid", {"openinference.span.kind": "TOOL"})])
    assert (record.command, record.text) == ('{"order": 7}', "Paid")


_WORDS = ["role", "user", "parts", "type", "text", "content", "tool", "data", "status", "command", "bash", "TOOL"]
_WORDS += ["LLM", "AGENT", "chat", "execute_tool", "__REDACTED__", "constructor", "id", "kwargs", "workdir", "\0", ""]
_TEXTS = st.sampled_from(_WORDS)
_VALUES = st.recursive(
    _TEXTS | st.integers(-(2**63), 2**63 - 1),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_TEXTS, inner, max_size=3),
    max_leaves=6,
)
_NAMES = ["gen_ai.tool.name", "gen_ai.tool.call.arguments", "gen_ai.tool.call.result", "gen_ai.input.messages"]
_NAMES += ["input.value", "output.value", "llm.input_messages.0.message.role", "process.exit.code", "session.id"]


@given(
    st.sampled_from(["gen_ai.operation.name", "openinference.span.kind"]),
    st.sampled_from(["TOOL", "LLM", "AGENT", "chat", "execute_tool"]) | _VALUES,
    st.dictionaries(st.sampled_from(_NAMES), _VALUES | _VALUES.map(json.dumps)),
    st.integers(0, 2**64 - 1),
)
def test_any_attributes_are_read_alike_from_json_and_protobuf(name, kind, said, end):
    exported, first, second = export([span(1, {name: kind, **said}, endTimeUnixNano=str(end))]), Traces(), Traces()
    first.add(spans_in_json(exported))
    second.add(spans_in_protobuf(as_protobuf(exported)))
    assert list(first.ingests()) == list(second.ingests())
    assert sum(count.read + count.dropped for count in first.counts()) == 1


@given(st.integers(0, len(as_protobuf(export(correcting())))), st.binary(max_size=3))
def test_damaged_protobuf_is_read_or_refused(at, junk):
    body, traces = as_protobuf(export(correcting())), Traces()
    with suppress(InvalidInputError):
        traces.add(spans_in_protobuf(body[:at] + junk + body[at + len(junk) :]))
    assert sum(len(ingest.records) for ingest in traces.ingests()) <= 3
