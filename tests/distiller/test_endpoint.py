"""An OpenAI-compatible endpoint, and all that can go wrong with one."""

import json
import threading

import pytest

from hardwon.distiller import choice, endpoint
from hardwon.distiller.problems import CallFailedError, OutOfReachError
from tests.servers.models import NO_LESSONS, Raw, ScriptedModel

KEY = "plain-looking"


def ask():
    return endpoint.ask_endpoint(choice.current(), "Héllo")


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions", "/v1?api-version=1"])
def test_the_address_may_be_written_in_any_usual_way(path, model, monkeypatch):
    monkeypatch.setenv("MEM_DISTILL_URL", model.url + path)
    monkeypatch.setenv("MEM_DISTILL_API_KEY", f"{KEY}\n")
    assert ask() == NO_LESSONS
    assert model.requests == [{"model": "small", "messages": [{"role": "user", "content": "Héllo"}]}]
    assert model.headers[0]["authorization"] == f"Bearer {KEY}"


def test_ollama_is_asked_for_json_in_prompts_that_fit_its_context(model, monkeypatch):
    monkeypatch.setenv("MEM_DISTILL", "ollama")
    ask()
    assert model.requests[0]["response_format"] == {"type": "json_object"}
    assert choice.current().most_characters == 10_000


def test_loopback_is_called_directly_when_a_proxy_is_set(model, monkeypatch):
    with ScriptedModel() as proxy:
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        assert ask() == NO_LESSONS


@pytest.mark.parametrize(
    ("reply", "problem", "message"),
    [
        (Raw(401, f"Incorrect key: {KEY}"), OutOfReachError, "401 (check MEM_DISTILL_API_KEY): Incorrect key: [key]"),
        (Raw(404, "no such model"), OutOfReachError, "check the address and the model's name"),
        (Raw(307, headers={"location": "/v1/chat/completions"}), OutOfReachError, "307 (check the address)"),
        (Raw(429, headers={"retry-after": 3600}), OutOfReachError, "answered 429"),
        (Raw(500, "out of memory"), CallFailedError, "answered 500: out of memory"),
        (Raw(200, "<html>Sign in</html>"), CallFailedError, "does not answer as OpenAI's API does"),
        (Raw(200, '{"choices": []}'), CallFailedError, "does not answer as OpenAI's API does"),
        (Raw(200, "{", {"content-length": 99}), CallFailedError, "broke off"),
        (Raw(200, " " * 3_000_000), CallFailedError, "gave more than"),
        (Raw(200, json.dumps({"choices": [{"message": {}, "finish_reason": "length"}]})), CallFailedError, "room"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_reply_is_named_without_the_key(reply, problem, message, model, monkeypatch):
    monkeypatch.setenv("MEM_DISTILL_API_KEY", KEY)
    model.script = [reply]
    with pytest.raises(problem) as raised:
        ask()
    assert message in str(raised.value)
    assert KEY not in str(raised.value)
    assert len(model.requests) == 1


def test_a_busy_server_is_tried_again_after_longer_pauses_or_when_it_says(model, monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    model.script = [Raw(429), Raw(503), Raw(429, headers={"retry-after": 17})]
    assert ask() == NO_LESSONS
    assert list(map(int, pauses)) == [2, 4, 17]
    model.usual = Raw(429)
    with pytest.raises(OutOfReachError, match="429"):
        ask()
    assert len(model.requests) == 4 + 5


def test_a_slow_server_is_given_up(model, monkeypatch):
    monkeypatch.setenv("MEM_DISTILL_TIMEOUT", "0.2")
    ended = threading.Event()
    model.script = [lambda _: ended.wait(60) and NO_LESSONS]
    with pytest.raises(CallFailedError, match=r"no answer in 0\.2 s"):
        ask()
    ended.set()


def test_a_server_that_has_stopped_is_named_without_the_secrets_in_its_address(model, monkeypatch):
    with ScriptedModel() as stopped:
        monkeypatch.setenv("MEM_DISTILL_URL", stopped.url.replace("//", "//me:open@") + "/v1?code=sesame")
    with pytest.raises(OutOfReachError) as raised:
        ask()
    assert str(raised.value).startswith(f"{stopped.url}/v1 (small) cannot be reached")
    assert "sesame" not in str(raised.value)
