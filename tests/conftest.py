"""Every test has a store of its own, and no setting of the developer's reaches it."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from hypothesis import settings as hypothesis_settings

from hardwon import Memory
from hardwon.recall.embedding import Embedder
from hardwon.service import Service
from hardwon.settings import Settings

hypothesis_settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis_settings.load_profile("seeded")

REAL_MODEL = Settings.model_fields["embedding_model"].default


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("MEM_", "MEMORY_")) and name != "MEM_MODEL_CACHE":
            monkeypatch.delenv(name)
    monkeypatch.setenv("MEM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MEM_EMBEDDING_MODEL", "none")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def downloaded_model():
    embedder = Embedder(Settings.read(embedding_model=REAL_MODEL))
    if not embedder.warm():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{REAL_MODEL}: {embedder.status(0).detail}")
    return REAL_MODEL


@pytest.fixture
def real_model(home, downloaded_model, monkeypatch):
    """Name it before `memory` or `service`. Without it, a test searches by words alone."""
    monkeypatch.setenv("MEM_EMBEDDING_MODEL", downloaded_model)


@pytest.fixture
def memory(home):
    with Memory() as opened:
        yield opened


@pytest.fixture
def service(home):
    with closing(Service(Settings.read())) as opened:
        yield opened


@pytest.fixture
def serving(home):
    """Start a real `mem serve` on the test's store, as in `with serving() as (url, process):`."""

    @contextmanager
    def serve(*options):
        command = [sys.executable, "-m", "hardwon", "serve", "--port", "0", *options]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                greeting = process.stderr.readline()
                assert greeting.startswith("Serving on "), greeting + process.stderr.read()
                yield greeting.split()[2].rstrip("."), process
            finally:
                process.terminate()

    return serve
