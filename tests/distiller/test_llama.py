"""The endpoint's protocol, against a real llama.cpp server. So small a model says nothing of quality."""

import pytest

from tests.distiller.turns import tell, unread
from tests.servers.llama import llama_server

KEY = "key-of-this-server"
ONLY_NO_LESSONS = 'root ::= "{\\"lessons\\": []}"'


@pytest.fixture(scope="module")
def url():
    with llama_server("--api-key", KEY, "--ctx-size", "2560", "--grammar", ONLY_NO_LESSONS) as url:
        yield url


def test_a_real_server_is_understood_when_it_refuses_and_when_it_answers(url, memory, monkeypatch):
    monkeypatch.setenv("MEM_DISTILL_URL", url)
    monkeypatch.setenv("MEM_DISTILL_MODEL", "smollm2")
    tell(memory, "Please move the button to the left side")
    assert "401 (check MEM_DISTILL_API_KEY)" in memory.distill().stopped

    monkeypatch.setenv("MEM_DISTILL_API_KEY", KEY)
    done = memory.distill()
    assert (done.turns, done.failures, unread(memory)) == (1, (), 0)

    tell(memory, *(f"Please check the totals {number} {'7 3 ' * 40}again" for number in range(40)), run="run-2")
    [failure] = memory.distill().failures
    assert "answered 400" in failure
    assert "exceeds the available context size" in failure
    assert unread(memory) == 40
