"""Each test is a new reader, whose folders, settings and servers are the test's own."""

import os
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.docs.pages import ROOT
from tests.docs.terminal import Terminal
from tests.temporal.server import temporal_server

_OF_THE_DEVELOPER = ("AIW_", "BASH_ENV", "CLAUDE_", "CODEX_", "CURL_", "GIT_", "TEMPORAL_", "XDG_")


@pytest.fixture(autouse=True)
def reader(home, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(_OF_THE_DEVELOPER)]:
        monkeypatch.delenv(name)
    shutil.copytree(ROOT / "examples", tmp_path / "user/shop/examples")
    monkeypatch.chdir(tmp_path / "user/shop")
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")


@pytest.fixture
def terminal(monkeypatch):
    with ExitStack() as jobs:
        yield Terminal(monkeypatch, jobs)


@pytest.fixture(scope="session")
def temporal():
    with temporal_server() as address:
        yield address


@pytest.fixture
def anyio_backend():
    return "asyncio"
