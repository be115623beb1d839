"""One damaged reply may fail a sync, but never the next."""

import shutil

import pytest

from hardwon.connectors import refresh
from tests.connectors.conftest import graph, mattermost, paced_graph, slack, workspace  # noqa: F401
from tests.fuzz.mutations import ROUNDS, crashes, damaged_json


@pytest.mark.parametrize("kind", ["mattermost", "slack", "graph"])
def test_a_connector_recovers_from_a_damaged_reply(kind, request, workspace, memory):  # noqa: F811
    server = request.getfixturevalue(kind)
    server.say("an answer", **{"thread" if kind == "slack" else "root": server.say("a question")})
    workspace.sync()
    requests, answer = len(server.requests), server.answer

    def attempt(dice):
        harmed = len(server.requests) + dice.randint(1, requests)
        server.answer = lambda *asked: (
            (200, damaged_json(dice, answer(*asked)), {}) if len(server.requests) == harmed else answer(*asked)
        )
        if dice.random() < 0.5:
            shutil.rmtree(workspace.root / "ai")
        refresh(memory)
        server.answer = answer
        workspace.sync()

    assert not (found := crashes(attempt, rounds=max(1, ROUNDS // 15), refusals=())), found
