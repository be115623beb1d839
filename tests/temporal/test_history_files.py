import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon import InvalidInputError
from hardwon.formats.temporal import is_history, read_history
from hardwon.importing.histories import store_history

EVENTS = json.loads(Path(__file__).with_name("learning-history.json").read_text())["events"]
WHOLE = read_history({"events": EVENTS})


def test_the_web_uis_form_is_the_same_run():
    respelled = [one | {"eventType": one["eventType"][11:].title().replace("_", "")} for one in reversed(EVENTS)]

    assert is_history({"history": {"events": respelled}})
    assert read_history({"history": {"events": respelled}}) == WHOLE
    assert not is_history({"events": [{"eventId": 1, "eventType": "click"}]})


@given(st.integers(1, len(EVENTS) - 1))
def test_an_open_run_is_the_beginning_of_the_closed_one(length):
    part = read_history({"events": EVENTS[:length]})

    assert (part.success, part.records) == (None, WHOLE.records[: len(part.records)])


def test_a_payload_that_cannot_be_read_is_noted():
    sealed = {"payloads": [{"metadata": {"encoding": "YmluYXJ5L2VuY3J5cHRlZA=="}, "data": "AAEC"}]}
    name = "workflowExecutionStartedEventAttributes"

    [record] = read_history({"events": [EVENTS[0] | {name: EVENTS[0][name] | {"input": sealed}}]}).records

    assert record.text.endswith("[unread payload: binary/encrypted, 3 bytes]")


@pytest.mark.parametrize(("events", "cause"), [(EVENTS[1:], "first event"), ([{"eventId": "x"}], r"events\[0\]")])
def test_a_broken_history_names_the_cause(events, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read_history({"events": events})


def test_an_erased_run_stays_erased(memory):
    [status] = store_history(memory, WHOLE)
    memory.forget_ingest(status.ingest_id)

    assert (store_history(memory, WHOLE), memory.status().records) == ([], 0)
