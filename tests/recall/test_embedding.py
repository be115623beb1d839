"""The model's faults and changes, with a stand-in that knows a few topics."""

import threading
from contextlib import closing

import numpy as np
import pytest

from hardwon import Memory
from hardwon.model.access import Caller
from hardwon.model.evidence import parse_ingests
from hardwon.recall import embedding, model_files
from hardwon.service import Service
from hardwon.service.index import vectors
from hardwon.settings import Settings
from tests.store.traces import traces_of
from tests.transcripts import NO_MODULE, installing, said

TOPICS = [("car", "automobile"), ("dog", "puppy"), ("zebra", "stripes")]


class StandIn:
    def __init__(self, topics):
        self.topics = topics
        self.embedded = []
        self.on_text = lambda text: None

    def embed(self, texts):
        if threading.current_thread().name.startswith("hardwon-embed"):  # not a query
            for text in texts:
                self.on_text(text)
                self.embedded.append(text)
        return np.array([*map(self.vector, texts)], float)

    def vector(self, text):
        about = [any(word in text for word in topic) for topic in self.topics]
        return [*about, not any(about) and len(text) / 1000]


@pytest.fixture
def model(home, monkeypatch):
    """Name it before `memory` or `service`. The model `reversed` has the same size, and other meanings."""
    models = {"stand-in": StandIn(TOPICS), "reversed": StandIn(TOPICS[::-1])}
    monkeypatch.setattr(model_files, "open_model", lambda name, _: models[name])
    monkeypatch.setenv("MEM_EMBEDDING_MODEL", "stand-in")
    return models["stand-in"]


def contents(memory, query, **filters):
    return [result.content for result in memory.query(query, **filters).results]


def learn(service, *runs):
    service.ingests.submit(Caller(), parse_ingests([{"ingest_id": str(n), "records": r} for n, r in enumerate(runs)]))
    catch_up(service)


def catch_up(service):
    while service.worker.work_once():
        pass


def fail(*_):
    raise OSError("out of order")


def test_an_agents_few_words_before_a_call_are_found_by_words_alone(model, memory):
    call = {"role": "tool_result", "command": "ls", "text": "a.txt", "exit_code": 0}
    texts = "Let me look for the car:", "The car stalls when it is cold. " * 10, "The car is mended."
    aside, reasoning, conclusion = ({"role": "assistant", "text": text} for text in texts)
    memory.ingest([aside, call, reasoning, call, conclusion])

    assert sorted(contents(memory, "automobile")) == sorted(texts[1:])
    assert texts[0] in contents(memory, "look")


def test_done_means_searchable_by_meaning_within_the_scope(model, memory):
    memory.ingest([said("my car"), said("my dog")], project="a", source="chat")
    memory.ingest([said("your car")], project="b")
    with Memory(tenant="other") as other:
        other.ingest([said("their car")], project="a")

    assert sorted(contents(memory, "automobile")) == ["my car", "your car"]
    assert contents(memory, "automobile", project="a") == contents(memory, "automobile", source="chat") == ["my car"]


def test_a_failing_model_loses_nothing_and_the_backlog_clears_later(model, service, memory, monkeypatch):
    monkeypatch.setattr(vectors, "_RETRY_SECONDS", 0)
    model.on_text = lambda text: "dog" in text and fail()
    modules = ["car", "dog", "zebra"]

    learn(service, *(installing(module, f"pip install {module}") for module in modules))

    for module in modules:
        assert memory.context(NO_MODULE.format(module)).matches[0].tier == 1
        assert memory.query(module).count == 3
    status = service.health.status(Caller())
    assert (status.jobs["done"], status.model.backlog, contents(memory, "puppy")) == (3, 2, [])
    assert "out of order" in status.model.detail

    model.on_text = lambda text: None
    catch_up(service)

    assert (memory.status().model.backlog, memory.query("puppy").count) == (0, 2)


def test_without_its_model_a_store_goes_by_words_and_fills_in_later(model, service, monkeypatch):
    monkeypatch.setattr(embedding, "_RETRY_SECONDS", 0)
    with monkeypatch.context() as offline:
        offline.setattr(model_files, "open_model", fail)
        offline.setattr(model_files, "download_model", fail)
        learn(service, [said("my car")])
        status = service.health.status(Caller())
        assert (status.jobs["done"], status.model.state, status.model.backlog) == (1, "unavailable", 1)
        assert "could not be downloaded" in status.model.detail
        service.embedder._download.join()  # with no pause between tries, another has begun

    with Memory() as memory:
        assert (contents(memory, "car"), contents(memory, "automobile")) == (["my car"], [])
        catch_up(service)
        assert contents(memory, "automobile") == ["my car"]


def test_vectors_are_never_compared_across_models(model, service, monkeypatch):
    learn(service, [said("my car")], [said("my zebra")])
    monkeypatch.setenv("MEM_EMBEDDING_MODEL", "reversed")

    with Memory() as memory, closing(Service(Settings.read())) as reopened:
        assert (contents(memory, "automobile"), memory.status().model.backlog) == ([], 2)
        catch_up(reopened)
        assert (contents(memory, "automobile"), memory.status().model.backlog) == (["my car"], 0)


def test_another_programs_writes_and_erasures_show_at_once(model, memory):
    memory.ingest([said("old car")], ingest_id="old")
    assert contents(memory, "automobile") == ["old car"]

    with Memory() as other:
        other.ingest([said("new car"), said("new dog")])
        other.forget_ingest("old")

    assert (contents(memory, "automobile"), contents(memory, "puppy")) == (["new car"], ["new dog"])


def test_a_retired_fix_is_not_found_by_meaning(model, memory):
    fix = memory.add_fix("error: the car does not start", ["refuel"])
    assert memory.query("automobile").count == 1

    memory.edit(fix.id, status="retired")

    assert memory.query("automobile").count == 0


def test_the_model_reads_each_text_once_and_no_secret(model, service):
    text = "see postgres://app:hunter2@db/x"

    learn(service, [said(text), said(text)], [said(text)])

    [read] = model.embedded
    assert "hunter2" not in read


def test_a_record_that_is_erased_while_the_model_runs_gets_no_vector(model, service, memory):
    model.on_text = lambda _: memory.forget_ingest("0")

    learn(service, [said("my zebra")])

    assert (model.embedded, contents(memory, "stripes"), traces_of("zebra")) == (["my zebra"], [], [])
