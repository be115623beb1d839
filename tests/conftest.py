"""Every test has a store of its own, and no setting of the developer's reaches it."""

import gc
import logging
import os
from contextlib import closing, contextmanager

import pytest
from hypothesis import settings as hypothesis_settings

from hardwon import Memory
from hardwon.programs import known
from hardwon.recall.embedding import Embedder
from hardwon.service import Service
from hardwon.settings import Settings
from hardwon.store.database import open_database
from tests.servers.hardwon import Daemon
from tests.servers.postgres import Postgres
from tests.servers.programs import missing

pytest_plugins = ["tests.shortcuts"]

hypothesis_settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis_settings.load_profile("seeded")

REAL_MODEL = Settings.model_fields["embedding_model"].default
ON_BOTH_DATABASES = {"http", "recall", "service", "store"}


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=3, help="Processes to kill in each fault run.")
    parser.addoption("--examples", type=int, default=6, help="Requests that Schemathesis makes of each route.")


def pytest_collection_finish():
    """Or every collection of garbage would walk through all the frameworks that the tests import."""
    gc.freeze()


def pytest_generate_tests(metafunc):
    """These folders' tests run on both databases, unless they are marked with one."""
    marker = metafunc.definition.get_closest_marker("database")
    if marker or metafunc.definition.path.parent.name in ON_BOTH_DATABASES:
        metafunc.parametrize("database", marker.args if marker else ["sqlite", "postgresql"])


@pytest.fixture
def database():
    return "sqlite"


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def migrated(postgres):
    """A database to copy, which is quicker than to migrate."""
    url = postgres.create()
    open_database(Settings(database_url=url)).close()
    return url.rpartition("/")[2]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, database, request):
    for name in list(os.environ):
        if name.startswith(("MEM_", "MEMORY_")) and name != "MEM_MODEL_CACHE":
            monkeypatch.delenv(name)
    monkeypatch.setenv("MEM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MEM_EMBEDDING_MODEL", "none")
    monkeypatch.setenv("MEM_KEEP_LOADED", "false")
    if database == "postgresql":
        postgres = request.getfixturevalue("postgres")
        url = postgres.create(f"TEMPLATE {request.getfixturevalue('migrated')}")
        monkeypatch.setenv("MEM_DATABASE_URL", url)
    yield tmp_path / "home"
    if database == "postgresql":
        postgres.drop(url)


@pytest.fixture(autouse=True)
def logging_as_found():
    """A long-running command sets up logging for its process, which here is the tests'."""
    handlers = logging.root.handlers[:]
    yield
    logging.root.handlers[:] = handlers
    logging.getLogger("hardwon").setLevel(logging.NOTSET)


@pytest.fixture(scope="session")
def downloaded_model():
    embedder = Embedder(Settings.read(embedding_model=REAL_MODEL))
    if not embedder.warm():
        missing(f"{REAL_MODEL}: {embedder.status(0).detail}")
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
        with Daemon("serve", "--port", "0", *options) as process:
            yield process.url(), process

    return serve


@pytest.fixture
def added_facts(tmp_path, monkeypatch):
    """Writes a user's file of facts about programs. They are read once a process, so that is undone."""

    def add(content):
        path = tmp_path / "programs" / "mine.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.setenv("MEM_PROGRAMS", str(path.parent))
        known.cache_clear()
        return path

    yield add
    known.cache_clear()
