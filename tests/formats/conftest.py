import io

import pytest

from hardwon.formats.agents.runs import Skipped
from hardwon.formats.files import open_text
from hardwon.formats.json_values import json_values
from hardwon.formats.recognition import read_log, recognise
from hardwon.formats.transcripts import read_ingests


@pytest.fixture
def read(tmp_path):
    """The ingests in a file, named run.jsonl, of this text or these bytes."""

    def read(content):
        path = tmp_path / "run.jsonl"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_text(path, path.name) as text:
            return list(read_ingests(json_values(text), "transcript:test"))

    return read


@pytest.fixture
def runs():
    """The runs in an agent's log with this text."""

    def runs(text, skipped=None, format=None):
        return list(read_log(*recognise(json_values(io.StringIO(str(text))), format), skipped or Skipped()))

    return runs
