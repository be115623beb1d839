import os

import pytest

from tests.cli.conftest import Mem, jsonl, mem
from tests.http.conftest import client, key
from tests.servers.hardwon import Daemon

__all__ = ["client", "jsonl", "key", "mem"]


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    """A real service's address, and a key that may only contribute."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("MEM_", "MEMORY_"))]:
            patch.delenv(name)
        patch.setenv("MEM_HOME", str(tmp_path_factory.mktemp("service")))
        patch.setenv("MEM_EMBEDDING_MODEL", "none")
        made = Mem()("keys", "create", "agent", "--contribute-only").stdout.strip()
        process = Daemon("serve", "--port", "0")
    with process:
        yield process.url(), made
