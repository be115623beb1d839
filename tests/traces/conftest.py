import pytest

from tests.cli.conftest import jsonl, mem
from tests.http.conftest import client, key
from tests.servers.hardwon import keyed_service

__all__ = ["client", "jsonl", "key", "mem"]


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    """A real service's address, and a key that may only contribute."""
    process, made = keyed_service(tmp_path_factory.mktemp("service"))
    with process:
        yield process.url(), made
