import json

import pytest
from typer.testing import CliRunner

from hardwon.cli import app
from tests.transcripts import pushing


class Mem:
    """Runs `mem` in this process, and checks its exit code."""

    def __call__(self, *args, stdin=None, exits=0):
        result = CliRunner().invoke(app, list(map(str, args)), input=stdin, prog_name="mem", catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options).stdout)

    def refuses(self, *args, **options):
        """The message of a command that exits with 1 and prints no data."""
        result = self(*args, exits=1, **options)
        assert result.stdout == ""
        return result.stderr


@pytest.fixture
def mem():
    return Mem()


@pytest.fixture
def jsonl(tmp_path, monkeypatch):
    """Write a JSON Lines file in the current folder, which is the test's own."""
    monkeypatch.chdir(tmp_path)

    def write(name, values):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(json.dumps(value) + "\n" for value in values))
        return name

    return write


@pytest.fixture
def fix_id(mem, jsonl):
    """The fix that the ingest run-1 taught the project shop."""
    mem("ingest", jsonl("push.jsonl", pushing()), "--project", "shop", "--ingest-id", "run-1")
    return mem.json("fixes")["fixes"][0]["id"]
