"""A format of logs needs its reader and its place in the registry, and nothing else."""

import json
from pathlib import Path

import pytest

from hardwon.cli import ingest
from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.registry import LOG_FORMATS
from hardwon.formats.agents.runs import LoggedRun
from tests.transcripts import NO_UPSTREAM

FAILED = {"diary": "one", "ran": "git push", "printed": NO_UPSTREAM.format("cart"), "failed": True}
FIXED = {"diary": "one", "ran": "git push -u origin cart", "printed": "* [new branch]", "failed": False}


def read_diary(rows, skipped, path):
    conversation = Conversation()
    for place, row in rows:
        conversation.call(place, "Bash", {"command": row["ran"]})
        conversation.answer(place, row["printed"], is_error=row["failed"])
    yield LoggedRun(f"diary:{row['diary']}", conversation.records)


@pytest.fixture(autouse=True)
def diary(monkeypatch):
    format = LogFormat("diary", lambda row: "diary" in row, read_diary, grows=True, companions=("cover.json",))
    monkeypatch.setitem(LOG_FORMATS, format.name, format)


@pytest.mark.parametrize("options", [(), ("--format", "diary")], ids=["recognised", "named"])
def test_its_logs_are_learned_from_and_their_companions_passed_over(mem, jsonl, options):
    jsonl("logs/one.jsonl", [FAILED, FIXED])
    jsonl("logs/cover.json", [{"colour": "red"}])
    assert "found 1 fix" in mem("ingest", "logs", *options).stdout


def test_its_logs_are_followed_as_they_grow(mem, jsonl, monkeypatch):
    path, rows = Path(jsonl("one.jsonl", [FAILED])), [FIXED]

    def pause(_):
        if not rows:
            raise KeyboardInterrupt
        path.write_text(path.read_text() + json.dumps(rows.pop()) + "\n")

    monkeypatch.setattr(ingest, "sleep", pause)
    assert "(1 record) in default, and found 1 fix" in mem("ingest", path, "--watch").stdout
