import shlex
import sys

import pytest

from tests.cli.conftest import mem  # noqa: F401
from tests.servers.models import ScriptedModel


@pytest.fixture(autouse=True)
def outside_any_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def scripted():
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def model(scripted, home, monkeypatch):
    """A scripted endpoint, which the environment names."""
    monkeypatch.setenv("MEM_DISTILL_URL", f"{scripted.url}/v1")
    monkeypatch.setenv("MEM_DISTILL_MODEL", "small")
    return scripted


@pytest.fixture
def command(tmp_path, home, monkeypatch):
    """Names a Python program as the distiller's command."""

    def name(source):
        (script := tmp_path / "my model.py").write_text(f"import os, subprocess, sys, time\n{source}\n")
        monkeypatch.setenv("MEM_DISTILL_COMMAND", shlex.join([sys.executable, str(script)]))

    return name
