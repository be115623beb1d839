"""The example in Go, against real servers. Its name keeps it out of the usual tests: run scripts/test-go."""

import asyncio
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.temporal.waiting import records_of

EXAMPLE = Path(__file__).parents[2] / "examples" / "go-worker"
ERROR = "InvalidLocation: the region 'Europe' does not exist"
NO_FIX = "The memory knew no fix.\n"


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """In a copy, since Go completes go.mod and writes go.sum."""
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("go") / "worker")
    subprocess.run(["go", "build", "-mod=mod", "-o", "worker", "."], cwd=folder, check=True)
    return folder / "worker"


@pytest.fixture
def provision(compiled, queue, monkeypatch):
    monkeypatch.setenv("MEM_PROJECT", "shop")

    def run(url):
        monkeypatch.setenv("MEMORY_SERVICE_URL", url)
        return subprocess.run([compiled], capture_output=True, text=True, check=True, timeout=60)

    return run


def attempts(memory):
    return [(one.id, one.source, one.content) for one in asyncio.run(records_of(memory)) if one.tool == "createbucket"]


def test_a_second_run_is_told_the_fix(provision, serving, memory, mem, monkeypatch):
    monkeypatch.setenv("MEMORY_API_KEY", mem("keys", "create", "go", "--contribute-only").stdout.strip())
    with serving() as (url, _):
        assert provision(url).stdout == NO_FIX
        assert [text for *_, text in attempts(memory)] == [ERROR, "Created logs"]
        assert "eu-west-1" in provision(url).stdout


def test_an_attempt_that_an_import_also_sees_counts_once(provision, serving, memory, mem, queue):
    with serving() as (url, _):
        provision(url)
        recorded = attempts(memory)
        mem("temporal", "import", "--query", f"TaskQueue = '{queue}'")
        assert attempts(memory) == recorded
    status = memory.status()
    assert (len(recorded), status.runs, status.fixes) == (2, 1, 1)
    assert status.records > 2, "the import adds how the run began and ended"


def test_the_workflow_finishes_while_the_memory_never_answers(provision):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        result = provision(f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert result.stdout == NO_FIX
    assert "some attempts were not recorded" in result.stderr
